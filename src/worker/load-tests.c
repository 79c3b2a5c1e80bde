/* Loads drivers as other programs would, for the Doctor. The worker is of no further use afterwards. */

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <opcl/opcl.h>

#include "protocol/worker-calls.h"
#include "worker/cleanup-parent.h"

gboolean
serve_try_library (Channel *channel, PathList *request, TextReply *reply, GError **error)
{
  /* The engine reads the dynamic linker's words. */
  setlocale (LC_MESSAGES, "C");
  for (char **library = request->paths; *library && reply->text == NULL; library++)
    if (!dlopen (*library, RTLD_LAZY | RTLD_LOCAL))
      reply->text = g_strdup (dlerror ());
  return TRUE;
}

static gboolean
register_only (GStrv libraries, GError **error)
{
  g_autofree char *vendors = private_folder_get_path ("vendors/");
  g_mkdir (vendors, 0700);
  for (guint i = 0; libraries[i]; i++)
    {
      g_autofree char *icd = g_strdup_printf ("%s%u.icd", vendors, i);
      if (!g_file_set_contents_full (icd, libraries[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return FALSE;
    }
  g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  g_unsetenv ("OCL_ICD_FILENAMES");
  return TRUE;
}

gboolean
serve_try_together (Channel *channel, PathList *request, PlatformNames *reply, GError **error)
{
  if (request->paths[0] && !register_only (request->paths, error))
    return FALSE;

  OpclRuntime *runtime = opcl_runtime_get (error);
  if (runtime == NULL)
    return FALSE;

  GPtrArray *platforms = opcl_runtime_get_platforms (runtime);
  GVariantBuilder listed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sas)"));
  for (guint p = 0; p < platforms->len; p++)
    {
      GPtrArray *devices = opcl_platform_get_devices (platforms->pdata[p], NULL);
      GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
      for (guint d = 0; devices && d < devices->len; d++)
        {
          g_autofree char *name = g_strdup (opcl_device_get_name (devices->pdata[d]));
          g_variant_builder_add (&names, "s", g_strstrip (name));
        }
      g_variant_builder_add (&listed, "(sas)", opcl_platform_get_name (platforms->pdata[p]), &names);
    }
  reply->platforms = g_variant_ref_sink (g_variant_builder_end (&listed));
  return TRUE;
}

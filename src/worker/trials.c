#include "worker/trials.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <opcl/opcl.h>

#include "protocol/channel.h"
#include "worker/keeper.h"

GVariant *
trials_try_library (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  const char *lines;
  g_variant_get (parameters, "(^&ay)", &lines);
  g_auto (GStrv) libraries = g_strsplit (lines, "\n", -1);

  /* The engine reads the dynamic linker's words. */
  setlocale (LC_MESSAGES, "C");
  const char *failure = "";
  for (char **library = libraries; *library && *failure == '\0'; library++)
    failure = dlopen (*library, RTLD_LAZY | RTLD_LOCAL) ? "" : dlerror ();
  return g_variant_new ("(@s)", variant_from_text (failure));
}

static gboolean
register_only (const char *const *libraries, GError **error)
{
  g_autofree char *vendors = keeper_get_path ("vendors/");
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

GVariant *
trials_try_together (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  g_autofree const char **libraries = NULL;
  g_variant_get (parameters, "(^a&ay)", &libraries);
  if (libraries[0] && !register_only (libraries, error))
    return NULL;

  OpclRuntime *runtime = opcl_runtime_get (error);
  if (runtime == NULL)
    return NULL;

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
  return g_variant_new ("(a(sas))", &listed);
}

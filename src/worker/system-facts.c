/* Gathers facts about the machine for the Doctor. Nothing is judged here, and no driver is loaded. */

#include <glob.h>
#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/worker-calls.h"
#include "worker/loader.h"
#include "worker/pocl-cache.h"

#define LIBRARY_FOLDERS                                                                                                \
  "{/usr/lib,/usr/lib64,/usr/lib/*-linux-gnu*,/usr/local/lib,/usr/local/nvidia/lib64,/usr/local/cuda/lib64,"           \
  "/opt/rocm/lib}"
#define DRIVER_LIBRARIES                                                                                               \
  "{libnvidia-opencl.so.1,libamdocl64.so,intel-opencl/libigdrcl{,_legacy1}.so,libmali.so,libRusticlOpenCL.so.1,libpocl.so.2}"
#define CXX_LIBRARY "libstdc++.so.6"
#define MALI_NODES "/dev/mali[0-9]"
#define PCI_CLASS_DISPLAY 0x03
#define PCI_CLASS_ACCELERATOR 0x12
#define MAX_TEXT_BYTES 4096

static const char *const variables[] = {
  "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "RUSTICL_ENABLE", "CONDA_PREFIX",
};

/* The paths that match @pattern under OPCL_SYSTEM_ROOT, which stands in for "/". */
static GStrv
find (const char *pattern)
{
  g_autofree char *rooted = g_strconcat (g_getenv ("OPCL_SYSTEM_ROOT") ?: "", pattern, NULL);
  glob_t found;
  GStrv paths = glob (rooted, GLOB_BRACE, NULL, &found) == 0 ? g_strdupv (found.gl_pathv) : g_new0 (char *, 1);
  globfree (&found);
  return paths;
}

static gboolean
exists (const char *pattern)
{
  g_auto (GStrv) paths = find (pattern);
  return paths[0] != NULL;
}

/* The start of a regular file, or NULL. */
static char *
read_text (const char *path)
{
  FILE *file = path && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? fopen (path, "re") : NULL;
  if (file == NULL)
    return NULL;

  char start[MAX_TEXT_BYTES];
  char *content = g_strndup (start, fread (start, 1, sizeof start, file));
  fclose (file);
  return content;
}

static GVariant *
list_variables (void)
{
  GVariantBuilder set = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    g_variant_builder_add (&set, "{s@s}", variables[i], variant_from_text (g_getenv (variables[i])));
  return g_variant_builder_end (&set);
}

static GVariant *
read_icd_files (const char *const *paths)
{
  GVariantBuilder files = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{s(bbs)}"));
  for (; *paths; paths++)
    if (g_str_has_suffix (*paths, ".icd"))
      {
        g_autofree char *content = read_text (*paths);
        g_variant_builder_add (&files, "{@s(bb@s)}", variant_from_text (*paths),
                               g_file_test (*paths, G_FILE_TEST_IS_REGULAR), content != NULL,
                               variant_from_text (content));
      }
  return g_variant_builder_end (&files);
}

static void
add_loader (GVariantDict *facts)
{
  const Loader *loader = loader_get ();
  g_variant_dict_insert_value (facts, "loader", variant_from_text (loader->path));
  g_variant_dict_insert_value (facts, "loader-folder", variant_from_text (loader->folder));
  g_variant_dict_insert (facts, "loader-is-ocl-icd", "b", loader->is_ocl_icd);
  g_variant_dict_insert (facts, "loader-reads-filenames", "b", loader->reads_filenames);

  g_autofree char *own_folder = g_path_get_dirname (loader->path);
  g_autofree char *beside = g_build_filename (own_folder, "libOpenCL.so", NULL);
  g_variant_dict_insert (facts, "can-link", "b", exists (beside) || exists (LIBRARY_FOLDERS "/libOpenCL.so"));
  g_variant_dict_insert (facts, "has-headers", "b", exists ("/usr{,/local}/include/CL/cl.h"));
}

static GVariant *
list_installed_drivers (void)
{
  GVariantBuilder installed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));
  g_auto (GStrv) paths = find (LIBRARY_FOLDERS "/" DRIVER_LIBRARIES);
  for (char **path = paths; *path; path++)
    {
      g_autofree char *real = realpath (*path, NULL);
      if (real)
        g_variant_builder_add (&installed, "(@s@s)", variant_from_text (*path), variant_from_text (real));
    }
  return g_variant_builder_end (&installed);
}

static guint
read_hex (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *content = read_text (path);
  return content ? g_ascii_strtoull (content, NULL, 16) : 0;
}

/* The kernel module that drives the device with this folder in /sys, or "". */
static GVariant *
read_module (const char *folder)
{
  g_autofree char *link = g_build_filename (folder, "driver", NULL);
  g_autofree char *module = g_file_read_link (link, NULL);
  return variant_from_text (module ? basename (module) : NULL);
}

static GVariant *
list_gpus (void)
{
  GVariantBuilder gpus = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(suuus)"));
  g_auto (GStrv) on_pci = find ("/sys/bus/pci/devices/*");
  for (char **folder = on_pci; *folder; folder++)
    {
      guint class = read_hex (*folder, "class") >> 16;
      if (class == PCI_CLASS_DISPLAY || class == PCI_CLASS_ACCELERATOR)
        g_variant_builder_add (&gpus, "(@suuu@s)", variant_from_text (basename (*folder)), class,
                               read_hex (*folder, "vendor"), read_hex (*folder, "device"), read_module (*folder));
    }

  g_auto (GStrv) on_chip = find ("/sys/{bus/platform/devices/*{gpu,mali,v3d}*,class/drm/renderD*/device}");
  for (char **folder = on_chip; *folder; folder++)
    g_variant_builder_add (&gpus, "(@suuu@s)", variant_from_text (*folder), 0, 0, 0, read_module (*folder));

  g_auto (GStrv) nodes = find (MALI_NODES);
  for (char **node = nodes; *node; node++)
    g_variant_builder_add (&gpus, "(@suuus)", variant_from_text (*node), 0, 0, 0, "mali");
  return g_variant_builder_end (&gpus);
}

/* What a C++ program loads as it starts. The dynamic linker finds it by name, except in a stand-in for "/". */
static GVariant *
name_cxx_library (void)
{
  g_auto (GStrv) paths = find (LIBRARY_FOLDERS "/" CXX_LIBRARY);
  return variant_from_text (g_getenv ("OPCL_SYSTEM_ROOT") && paths[0] ? paths[0] : CXX_LIBRARY);
}

static GVariant *
list_denied_nodes (void)
{
  GVariantBuilder denied = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));
  g_auto (GStrv) paths = find ("{/dev/{dri/renderD*,kfd,nvidiactl}," MALI_NODES "}");
  struct stat node;
  for (char **path = paths; *path; path++)
    if (access (*path, R_OK | W_OK) != 0 && stat (*path, &node) == 0)
      {
        gboolean joining_helps = node.st_gid != 0 && (node.st_mode & S_IRGRP) && (node.st_mode & S_IWGRP);
        const struct group *group = joining_helps ? getgrgid (node.st_gid) : NULL;
        g_variant_builder_add (&denied, "(@s@s)", variant_from_text (*path),
                               variant_from_text (group ? group->gr_name : NULL));
      }
  return g_variant_builder_end (&denied);
}

gboolean
serve_survey (Channel *channel, PathList *request, SurveyReply *reply, GError **error)
{
  g_auto (GStrv) system_icds = find (SYSTEM_VENDORS "/*.icd");
  g_auto (GStrv) nvidia = find ("/proc/driver/nvidia/version");
  g_autofree char *nvidia_module = read_text (nvidia[0]);
  g_autofree char *cache_obstacle = pocl_cache_find_obstacle ();

  GVariantDict facts = G_VARIANT_DICT_INIT (NULL);
  add_loader (&facts);
  g_variant_dict_insert_value (&facts, "variables", list_variables ());
  g_variant_dict_insert_value (&facts, "icds", read_icd_files ((const char *const *) request->paths));
  g_variant_dict_insert_value (&facts, "system-icds", read_icd_files ((const char *const *) system_icds));
  g_variant_dict_insert_value (&facts, "installed", list_installed_drivers ());
  g_variant_dict_insert_value (&facts, "gpus", list_gpus ());
  g_variant_dict_insert (&facts, "has-mali-node", "b", exists (MALI_NODES));
  g_variant_dict_insert_value (&facts, "cxx-library", name_cxx_library ());
  g_variant_dict_insert_value (&facts, "denied", list_denied_nodes ());
  g_variant_dict_insert_value (&facts, "nvidia-module", variant_from_text (nvidia_module));
  g_variant_dict_insert_value (&facts, "cache-obstacle", variant_from_text (cache_obstacle));
  reply->facts = g_variant_ref_sink (g_variant_dict_end (&facts));
  return TRUE;
}

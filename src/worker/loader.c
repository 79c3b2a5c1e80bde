/* A loader has no call that tells where it looks, but its file holds the folder and the variables that it reads. */

#include "worker/loader.h"

#include <dlfcn.h>
#include <link.h>

static const char *
find_text (GMappedFile *file, const char *text)
{
  return memmem (g_mapped_file_get_contents (file), g_mapped_file_get_length (file), text, strlen (text));
}

static char *
find_folder (GMappedFile *file)
{
  const char *bytes = g_mapped_file_get_contents (file), *start = find_text (file, "OpenCL/vendors");
  if (start == NULL)
    return find_text (file, "OCL_ICD_VENDORS") ? g_strdup (SYSTEM_VENDORS) : NULL;

  while (start > bytes && (guchar) start[-1] >= ' ')
    start--;
  g_autofree char *whole = g_strndup (start, strnlen (start, bytes + g_mapped_file_get_length (file) - start));
  return g_canonicalize_filename (strchr (whole, '/'), NULL);
}

const Loader *
loader_get (void)
{
  static Loader loader;
  if (loader.path)
    return &loader;

  struct link_map *map;
  void *handle = dlopen ("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
  loader.path = handle && dlinfo (handle, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";

  g_autoptr (GMappedFile) file = g_mapped_file_new (loader.path, FALSE, NULL);
  loader.folder = file ? find_folder (file) : SYSTEM_VENDORS;
  loader.is_ocl_icd = file && find_text (file, "OPENCL_VENDOR_PATH");
  loader.reads_filenames = file && find_text (file, "OCL_ICD_FILENAMES");
  return &loader;
}

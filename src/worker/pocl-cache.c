#include "worker/pocl-cache.h"

#include <unistd.h>

#include "base/files.h"
#include "worker/cleanup-parent.h"

#define VARIABLE "POCL_CACHE_DIR"

/* A build writes the preprocessed source and its headers there, which is a megabyte or more. */
#define LEAST_ROOM (8 << 20)

static char *
get_folder (void)
{
  g_autofree char *usual = g_build_filename (g_get_user_cache_dir (), "pocl", "kcache", NULL);
  return g_canonicalize_filename (g_getenv (VARIABLE) ?: usual, NULL);
}

char *
pocl_cache_find_obstacle (void)
{
  g_autofree char *path = get_folder ();
  while (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *child = path;
      path = g_path_get_dirname (child);
    }
  return g_file_test (path, G_FILE_TEST_IS_DIR) && access (path, W_OK | X_OK) == 0 ? NULL : g_steal_pointer (&path);
}

void
pocl_cache_provide (void)
{
  g_autofree char *own = get_folder ();
  g_autofree char *temporary = private_folder_get_path ("pocl");
  gboolean usable = files_make_folder (own, 0700, NULL) && files_try_folder (own, LEAST_ROOM) == 0;
  g_setenv (VARIABLE, usable ? own : temporary, TRUE);
}

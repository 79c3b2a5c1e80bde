#include "engine/testing/suite.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/paths.h"

static gboolean
add_path (GPtrArray *found, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return files_find (found, path, ".opcl", error)
           && (found->len > 0 || refuse (error, _ ("There is no experiment (a .opcl file) in %s or below it."), path));

  g_ptr_array_add (found, g_strdup (path));
  return g_file_test (path, G_FILE_TEST_EXISTS) || refuse (error, _ ("There is no file or folder %s."), path);
}

GPtrArray *
suite_find_files (const char *const *paths, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (; *paths; paths++)
    {
      g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
      if (!add_path (found, *paths, error))
        return NULL;

      files_sort (found);
      for (guint i = 0; i < found->len; i++)
        if (g_hash_table_add (seen, paths_make_absolute (found->pdata[i], NULL)))
          g_ptr_array_add (files, g_strdup (found->pdata[i]));
    }
  return g_steal_pointer (&files);
}

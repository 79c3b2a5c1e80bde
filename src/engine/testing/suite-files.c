#include "engine/testing/suite.h"

#include <glib/gi18n.h>

#include "base/fault.h"

static gboolean
add_folder (GPtrArray *found, const char *folder, GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, error);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      if (*name == '.')
        continue;

      g_autofree char *path = g_build_filename (folder, name, NULL);
      const char *extension = strrchr (name, '.');
      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (extension && g_ascii_strcasecmp (extension, ".opcl") == 0)
            g_ptr_array_add (found, g_steal_pointer (&path));
        }
      else if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK) && !add_folder (found, path, error))
        return FALSE;
    }
  return entries != NULL;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static gboolean
add_path (GPtrArray *found, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return add_folder (found, path, error)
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

      g_ptr_array_sort (found, compare_paths);
      for (guint i = 0; i < found->len; i++)
        if (g_hash_table_add (seen, g_canonicalize_filename (found->pdata[i], NULL)))
          g_ptr_array_add (files, g_strdup (found->pdata[i]));
    }
  return g_steal_pointer (&files);
}

#include "engine/model/lesson-folders.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"

static gboolean
note_folder (GHashTable *folders, const char *folder)
{
  g_autofree char *experiment = g_build_filename (folder, LESSON_EXPERIMENT, NULL);
  g_autofree char *explanation = g_build_filename (folder, LESSON_EXPLANATION, NULL);
  if (!g_file_test (experiment, G_FILE_TEST_EXISTS) && !g_file_test (explanation, G_FILE_TEST_EXISTS))
    return FALSE;
  char *path = g_canonicalize_filename (folder, NULL);
  g_hash_table_insert (folders, g_filename_display_basename (path), path);
  return TRUE;
}

/* @root is a lesson, or holds lessons. */
static void
search (GHashTable *folders, const char *root, GPtrArray *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) entries = note_folder (folders, root) ? NULL : g_dir_open (root, 0, &error);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      note_folder (folders, folder);
    }
  if (error && problems)
    g_ptr_array_add (problems, g_strdup (error->message));
}

GHashTable *
lesson_folders_find (GPtrArray *problems)
{
  GHashTable *folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *shipped = paths_find_data ("kernels/lessons");
  search (folders, shipped, problems);

  const char *path = g_getenv ("OPCL_LESSON_PATH");
  g_auto (GStrv) roots = g_strsplit (path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  for (guint i = g_strv_length (roots); i-- > 0;)
    if (*roots[i])
      search (folders, roots[i], problems);
  return folders;
}

char *
lesson_folders_resolve (const char *path, const char *folder, GError **error)
{
  if (!g_str_has_prefix (path, LESSON_PREFIX))
    return folder && !g_path_is_absolute (path) ? g_build_filename (folder, path, NULL) : g_strdup (path);

  const char *start = path + strlen (LESSON_PREFIX);
  g_autofree char *id = g_strndup (start, strcspn (start, "/"));
  g_autoptr (GHashTable) folders = lesson_folders_find (NULL);
  const char *found = g_hash_table_lookup (folders, id);
  if (found)
    return g_build_filename (found, start + strlen (id), NULL);
  refuse (error, _ ("The lesson \"%s\" is not installed here. Set OPCL_LESSON_PATH to the folder that holds it."), id);
  return NULL;
}

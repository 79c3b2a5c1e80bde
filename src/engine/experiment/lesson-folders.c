#include "engine/experiment/lesson-folders.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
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

/* It holds a link to each lesson that has been added. */
static char *
get_shelf (void)
{
  return g_build_filename (g_get_user_data_dir (), "opcl-studio", "added-lessons", NULL);
}

static gboolean
shelve (const char *shelf, const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *link = g_build_filename (shelf, name, NULL);
  g_autofree char *target = files_follow_links (folder);
  if (g_file_test (link, G_FILE_TEST_IS_SYMLINK))
    unlink (link);
  return symlink (target, link) == 0 || files_refuse_writing (link, errno, error);
}

GStrv
lesson_folders_add (const char *root, GError **error)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  search (folders, root, NULL);
  if (g_hash_table_size (folders) == 0)
    {
      g_autofree char *name = g_filename_display_name (root);
      refuse (error, _ ("There is no lesson in %s. Choose a folder with a lesson.opcl in it, or a folder of those."),
              name);
      return NULL;
    }

  g_autofree char *shelf = get_shelf ();
  g_autofree GStrv ids = (GStrv) g_hash_table_get_keys_as_array (folders, NULL);
  gboolean ok = files_make_folder (shelf, 0777, error);
  for (char **id = ids; ok && *id; id++)
    ok = shelve (shelf, g_hash_table_lookup (folders, *id), error);
  return ok ? g_strdupv (ids) : NULL;
}

gboolean
lesson_folders_is_added (const char *folder)
{
  g_autofree char *shelf = get_shelf ();
  g_autofree char *expected = g_canonicalize_filename (shelf, NULL);
  g_autofree char *parent = g_path_get_dirname (folder);
  return g_str_equal (parent, expected);
}

gboolean
lesson_folders_remove (const char *id, GError **error)
{
  g_autofree char *shelf = get_shelf ();
  g_autofree char *link = g_build_filename (shelf, id, NULL);
  if (strchr (id, G_DIR_SEPARATOR) || !g_file_test (link, G_FILE_TEST_IS_SYMLINK))
    return refuse (error, _ ("No lesson \"%s\" has been added, so there is none to remove."), id);
  return unlink (link) == 0 || files_refuse_writing (link, errno, error);
}

GHashTable *
lesson_folders_find (GPtrArray *problems)
{
  GHashTable *folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *shipped = paths_find_data ("kernels/lessons");
  search (folders, shipped, problems);
  g_autofree char *shelf = get_shelf ();
  search (folders, shelf, NULL);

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
  refuse (
      error,
      _ ("The lesson \"%s\" is not installed here. Add its folder with \"opcl lesson add\" or in the app's list of lessons, or name it in OPCL_LESSON_PATH."),
      id);
  return NULL;
}

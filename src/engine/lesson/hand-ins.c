#include "engine/lesson/hand-ins.h"

#include "base/files.h"

/* What archivers and editors leave behind, the rest of a handout, and a table of marks. */
static gboolean
is_clutter (const char *name)
{
  return g_regex_match_simple ("^[.]|^(__MACOSX|Thumbs[.]db|desktop[.]ini)$|(~|[.](opcl|md|csv|npy))$", name,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void
add_entry (GPtrArray *found, const char *path)
{
  guint before = found->len;
  if (!g_file_test (path, G_FILE_TEST_IS_DIR) || !files_find (found, path, ".cl", NULL) || found->len == before)
    g_ptr_array_add (found, g_strdup (path));
}

static void
add_folder (GPtrArray *found, const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (!is_clutter (name))
        add_entry (found, path);
    }
  files_sort (found);
}

GStrv
hand_ins_find (const char *const *paths)
{
  GPtrArray *answers = g_ptr_array_new ();
  for (; *paths; paths++)
    {
      GPtrArray *found = g_ptr_array_new ();
      add_folder (found, *paths);
      if (found->len == 0)
        g_ptr_array_add (found, g_strdup (*paths));
      g_ptr_array_extend_and_steal (answers, found);
    }
  g_ptr_array_add (answers, NULL);
  return (GStrv) g_ptr_array_free (answers, FALSE);
}

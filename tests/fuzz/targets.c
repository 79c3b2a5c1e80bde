#include "targets.h"

#include <glib/gstdio.h>
#include <stdlib.h>

const Target targets[] = {
  { "spec", fuzz_spec },
  { "npy", fuzz_npy },
  { "csv", fuzz_csv },
  { "experiment", fuzz_experiment },
  { "lesson", fuzz_lesson },
  { "session", fuzz_session },
  { "report", fuzz_report },
  { "sources", fuzz_sources },
  { "spirv", fuzz_spirv },
  { "binary", fuzz_binary },
  { "build-log", fuzz_build_log },
  { "records", fuzz_records },
  { "pieces", fuzz_pieces },
  { NULL },
};

const Target *
target_find (const char *name)
{
  for (const Target *target = targets; target->name; target++)
    if (g_strcmp0 (target->name, name) == 0)
      return target;
  return NULL;
}

gboolean
target_run (const Target *self, GBytes *input, GError **error)
{
  GError *failure = NULL;
  gboolean ok = self->func (input, &failure);
  g_assert_cmpint (ok, ==, failure == NULL);
  if (ok)
    return TRUE;

  g_assert_cmpstr (failure->message, !=, "");
  g_propagate_error (error, failure);
  return FALSE;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GStrv
target_list_corpus (const Target *self)
{
  g_autofree char *path = g_build_filename (CORPUS_FOLDER, self->name, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();
  g_assert_nonnull (folder);
  for (const char *name; (name = g_dir_read_name (folder));)
    g_ptr_array_add (paths, g_build_filename (path, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

GStrv
input_split (GBytes *input, guint count)
{
  gsize size;
  const char *data = g_bytes_get_data (input, &size);
  g_autofree char *text = g_strndup (size > 0 ? data : "", size);
  GStrv parts = g_new0 (char *, count + 1);
  const char *start = text;

  for (guint i = 0; i < count; i++)
    {
      gsize length = strcspn (start, i + 1 < count ? "\f" : "");
      parts[i] = g_strndup (start, length);
      start += length + (start[length] != '\0');
    }
  return parts;
}

static void
remove_scratch (void)
{
  g_autoptr (GDir) folder = g_dir_open (scratch_get_folder (), 0, NULL);
  for (const char *name; (name = g_dir_read_name (folder));)
    g_remove (scratch_get_path (name));
  g_rmdir (scratch_get_folder ());
}

const char *
scratch_get_folder (void)
{
  static char *folder;
  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("opcl-fuzz-XXXXXX", NULL);
      g_assert_nonnull (folder);
      g_assert_cmpint (atexit (remove_scratch), ==, 0);
    }
  return folder;
}

const char *
scratch_get_path (const char *name)
{
  static GStringChunk *paths;
  if (paths == NULL)
    paths = g_string_chunk_new (4096);
  g_autofree char *path = g_build_filename (scratch_get_folder (), name, NULL);
  return g_string_chunk_insert_const (paths, path);
}

const char *
scratch_write (const char *name, GBytes *contents)
{
  const char *path = scratch_get_path (name);
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);
  g_remove (path);
  g_assert_true (g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

const char *
scratch_write_text (const char *name, const char *text)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (text, strlen (text));
  return scratch_write (name, contents);
}

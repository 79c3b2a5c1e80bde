#include "engine/export/folder.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/safe-write.h"

/* Has a line with the SHA-256 of each file that an export has written. */
#define RECORD_NAME ".opcl-export"

static gboolean
is_replaceable (const char *path, const char *record)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;

  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autoptr (GBytes) bytes = file ? g_mapped_file_get_bytes (file) : NULL;
  g_autofree char *sum = bytes ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
  return sum && strstr (record, sum);
}

static gboolean
write_file (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);
  return files_make_folder (parent, 0777, error) && safe_write (path, bytes, error);
}

gboolean
folder_write (const char *folder, GHashTable *files, const GPtrArray *originals, GError **error)
{
  g_autofree char *record_path = g_build_filename (folder, RECORD_NAME, NULL);
  g_autofree char *earlier = NULL;
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  if (!g_file_get_contents (record_path, &earlier, NULL, NULL) && listing && g_dir_read_name (listing))
    return refuse (error, _ ("The folder %s has other files in it. Export to a new or an empty folder."), folder);

  g_autoptr (GString) record = g_string_new (earlier);
  GHashTableIter iter;
  gpointer name, bytes;
  for (g_hash_table_iter_init (&iter, files); g_hash_table_iter_next (&iter, &name, &bytes);)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (!is_replaceable (path, earlier ? earlier : ""))
        return refuse (error, _ ("%s has changes of your own. Move it away, or export to another folder."), path);
      for (guint i = 0; i < originals->len; i++)
        if (files_are_same (originals->pdata[i], path) && g_file_test (path, G_FILE_TEST_EXISTS))
          return refuse (error, _ ("%s is an input of this experiment. Export to another folder."), path);

      g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
      if (earlier == NULL || !strstr (earlier, sum))
        g_string_append_printf (record, "%s\n", sum);
    }

  /* The record comes first, so that an export that is cut short can be repeated. */
  gboolean ok = files_make_folder (folder, 0777, error) && safe_write_text (record_path, record->str, error);
  for (g_hash_table_iter_init (&iter, files); ok && g_hash_table_iter_next (&iter, &name, &bytes);)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      ok = write_file (path, bytes, error);
    }
  return ok;
}

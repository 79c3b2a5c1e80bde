#include "opcl/cache-file.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#define KEY_LENGTH 64
#define MAX_SUFFIX 15
#define MAX_FOLDER_SIZE (256 << 20)
#define MAX_ENTRIES 4096
#define SMALL_ENTRY (16UL << 10)

typedef struct
{
  char name[KEY_LENGTH + MAX_SUFFIX + 1];
  gint64 last_used;
  gint64 size;
} File;

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const File *) a)->last_used, second = ((const File *) b)->last_used;

  return (first < second) - (first > second);
}

static GArray *
list_entries (const char *folder, const char *suffix)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (File));
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (strspn (name, "0123456789abcdef") == KEY_LENGTH && g_str_equal (name + KEY_LENGTH, suffix)
          && g_stat (path, &status) == 0)
        {
          File entry = { .last_used = status.st_mtime, .size = status.st_size };
          g_strlcpy (entry.name, name, sizeof entry.name);
          g_array_append_val (entries, entry);
        }
    }
  return entries;
}

static void
make_room (const char *folder, const char *suffix, gsize needed)
{
  g_autoptr (GArray) entries = list_entries (folder, suffix);
  guint64 total = needed;

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const File *entry = &g_array_index (entries, File, i);
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      total += entry->size;
      if (total > MAX_FOLDER_SIZE || i + 1 >= MAX_ENTRIES)
        g_unlink (path);
    }
}

GBytes *
cache_file_read (const char *path)
{
  char *data;
  gsize size;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &data, &size, NULL))
    return NULL;

  g_utime (path, NULL);
  return g_bytes_new_take (data, size);
}

gboolean
cache_file_is_writable (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  return g_mkdir_with_parents (folder, 0700) == 0 && g_access (folder, W_OK) == 0;
}

void
cache_file_write (const char *path, GBytes *contents)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  gsize size = g_bytes_get_size (contents);

  /* Small entries are written after each edit, so only one in 256 of those waits for the folder to be listed. */
  if (size > SMALL_ENTRY || g_str_has_prefix (name, "00"))
    make_room (folder, name + KEY_LENGTH, size);
  g_file_set_contents_full (path, size > 0 ? g_bytes_get_data (contents, NULL) : "", (gssize) size,
                            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}

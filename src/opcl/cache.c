/* A folder of binaries, each named for its key. Files only ever appear whole, by a rename, and each is checked when it
 * is read, so processes share the folder without locks. */

#include "opcl/program-private.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#define SUFFIX ".opclbin"
#define KEY_LENGTH 64
#define MAX_FOLDER_SIZE (256 << 20)

typedef struct
{
  char name[KEY_LENGTH + sizeof SUFFIX];
  gint64 last_used;
  gint64 size;
} Entry;

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Entry *) a)->last_used, second = ((const Entry *) b)->last_used;

  return (first < second) - (first > second);
}

static GArray *
list_entries (const char *folder)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (strspn (name, "0123456789abcdef") == KEY_LENGTH && g_str_equal (name + KEY_LENGTH, SUFFIX)
          && g_stat (path, &status) == 0)
        {
          Entry entry = { .last_used = status.st_mtime, .size = status.st_size };
          g_strlcpy (entry.name, name, sizeof entry.name);
          g_array_append_val (entries, entry);
        }
    }
  return entries;
}

static void
make_room (const char *folder, gsize needed)
{
  g_autoptr (GArray) entries = list_entries (folder);
  guint64 total = needed;

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      total += entry->size;
      if (total > MAX_FOLDER_SIZE)
        g_unlink (path);
    }
}

static void
store (OpclProgram *program, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) binary =
      g_mkdir_with_parents (folder, 0700) == 0 ? opcl_program_dup_binary (program, NULL, NULL) : NULL;
  if (binary == NULL)
    return;

  make_room (folder, g_bytes_get_size (binary));
  g_file_set_contents_full (path, g_bytes_get_data (binary, NULL), (gssize) g_bytes_get_size (binary),
                            G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

/* The options hold the key, so they tell an entry from another one that was copied over it. */
static OpclProgram *
load (OpclContext *context, OpclDevice *device, const char *path, const char *key)
{
  char *data;
  gsize size;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &data, &size, NULL))
    return NULL;

  g_autoptr (GBytes) binary = g_bytes_new_take (data, size);
  g_autoptr (OpclBinaryInfo) info = opcl_binary_info_new (binary, NULL);
  if (info == NULL || strstr (info->options, key) == NULL)
    return NULL;

  g_utime (path, NULL);
  return opcl_program_load (context, device, info, NULL);
}

static OpclProgram *
build (OpclContext *context, OpclDevice *device, const char *source, const char *options, const OpclHeader *headers,
       GError **error)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_source (context, source, -1, error);
  g_autofree char *log = NULL;
  if (program == NULL)
    return NULL;

  gboolean has_headers = headers != NULL && headers->name != NULL;
  if (has_headers ? !opcl_program_compile (program, device, options, headers, error)
                  : !opcl_program_build (program, device, options, error))
    {
      log = opcl_program_dup_log (program, device);
      opcl_append_log (error, log);
      return NULL;
    }
  if (!has_headers)
    return g_steal_pointer (&program);

  OpclProgram *linked = opcl_program_link (&program, 1, device, OPCL_PROGRAM_EXECUTABLE, NULL, &log, error);
  if (linked != NULL)
    opcl_program_set_options (linked, options);
  else
    opcl_append_log (error, log);
  return linked;
}

static char *
get_path (const char *folder, const char *key)
{
  g_autofree char *name = g_strconcat (key, SUFFIX, NULL);

  return folder != NULL ? g_build_filename (folder, name, NULL)
                        : g_build_filename (g_get_user_cache_dir (), "opcl", "binaries", name, NULL);
}

/**
 * opcl_program_new_cached:
 * @context: an open context
 * @device: (nullable): the device to build for; %NULL for the first
 * @source: OpenCL C
 * @options: (nullable): for the compiler
 * @headers: (nullable) (array zero-terminated=1): as for opcl_program_compile()
 * @folder: (nullable) (type filename): of the cache; %NULL for `opcl/binaries` in the user's cache folder
 * @error: holds the build log, if the build fails
 *
 * Loads the binary of an earlier build with the same source, headers, options, device and driver. If there is none, or
 * anything is wrong with it, builds the source and saves the binary. Trouble with the cache is never an error.
 *
 * Returns: (transfer full) (nullable): a new program, ready to run
 */
OpclProgram *
opcl_program_new_cached (OpclContext *context, OpclDevice *device, const char *source, const char *options,
                         const OpclHeader *headers, const char *folder, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && source != NULL, NULL);

  device = opcl_context_choose_device (context, device, error);
  if (device == NULL)
    return NULL;

  options = options != NULL ? options : "";
  g_autofree char *key = opcl_cache_key_new (device, source, options, headers);
  g_autofree char *path = key != NULL ? get_path (folder, key) : NULL;
  OpclProgram *self = key != NULL ? load (context, device, path, key) : NULL;
  if (self == NULL)
    {
      /* NVIDIA's own cache does not notice a changed header, but it does a changed option. */
      g_autofree char *stamp = key != NULL ? g_strdup (key) : g_strdelimit (g_uuid_string_random (), "-", '_');
      g_autofree char *stamped = g_strchomp (g_strdup_printf ("-DOPCL_CACHE_KEY=_%s %s", stamp, options));
      self = build (context, device, source, stamped, headers, error);
      if (self == NULL)
        return NULL;

      /* A header may have been saved during the build. */
      g_autofree char *key_now = key != NULL ? opcl_cache_key_new (device, source, options, headers) : NULL;
      if (key_now != NULL && g_str_equal (key, key_now))
        store (self, path);
    }

  opcl_program_set_options (self, options);
  return self;
}

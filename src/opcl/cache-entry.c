#include "opcl/cache-entry.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#define SUFFIX ".opclbin"
#define KEY_LENGTH 64
#define MAX_FOLDER_SIZE (256 << 20)
#define MAX_ENTRIES 4096

typedef struct
{
  char name[KEY_LENGTH + sizeof SUFFIX];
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
list_entries (const char *folder)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (File));
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (strspn (name, "0123456789abcdef") == KEY_LENGTH && g_str_equal (name + KEY_LENGTH, SUFFIX)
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
make_room (const char *folder, gsize needed)
{
  g_autoptr (GArray) entries = list_entries (folder);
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

static gboolean
is_drivers_setting (const char *assignment)
{
  static const char *const prefixes[] = {
    "POCL_", "OCL_",  "CL_",  "OPENCL_", "OCLGRIND_", "RUSTICL_", "CLOVER_", "MESA_", "GALLIUM_", "LP_",    "AMD_",
    "GPU_",  "ROCR_", "HSA_", "CUDA_",   "INTEL_",    "IGC_",     "NEO",     "CLVK_", "MALI_",    "CPATH=",
  };
  if (g_str_has_prefix (assignment, "OCL_ICD_") || g_str_has_prefix (assignment, "POCL_CACHE_DIR="))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (assignment, prefixes[i]))
      return TRUE;
  return FALSE;
}

static int
compare_strings (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* NULL where a variable brings in headers. */
static char *
describe_compiler (OpclDevice *device)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GVariant) version = opcl_device_query (device, CL_DRIVER_VERSION, NULL);
  g_string_printf (text, "%s\n%s\n%s\n", opcl_platform_get_name (opcl_device_get_platform (device)),
                   opcl_device_get_name (device), version ? g_variant_get_string (version, NULL) : "");

  /* A device starts with the address of its driver's table of calls. An update need not change the version. */
  Dl_info library;
  GStatBuf file;
  if (dladdr (*(void **) opcl_device_get_handle (device), &library) && g_stat (library.dli_fname, &file) == 0)
    g_string_append_printf (text, "%jd %jd\n", (intmax_t) file.st_size, (intmax_t) file.st_mtime);

  g_auto (GStrv) environment = g_get_environ ();
  qsort (environment, g_strv_length (environment), sizeof (char *), compare_strings);
  for (char **each = environment; *each; each++)
    if (is_drivers_setting (*each))
      {
        if (g_regex_match_simple ("^CPATH=|[= ]-(I|i[a-z])", *each, G_REGEX_RAW, 0))
          return NULL;
        g_string_append_printf (text, "%s\n", *each);
      }
  return g_string_free (g_steal_pointer (&text), FALSE);
}

CacheEntry
cache_entry_find (const char *folder, OpclDevice *device, const char *hash)
{
  g_autofree char *compiler = hash != NULL ? describe_compiler (device) : NULL;
  if (compiler == NULL)
    return (CacheEntry){ 0 };

  g_autofree char *identity = g_strjoin ("\n", hash, compiler, NULL);
  char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  return (CacheEntry){ device, g_strdup (folder), key, g_strconcat (folder, G_DIR_SEPARATOR_S, key, SUFFIX, NULL) };
}

OpclProgram *
cache_entry_load (CacheEntry *self, OpclContext *context)
{
  char *data;
  gsize size;
  if (self->key == NULL || !g_file_test (self->path, G_FILE_TEST_IS_REGULAR)
      || !g_file_get_contents (self->path, &data, &size, NULL))
    return NULL;

  g_autoptr (GBytes) binary = g_bytes_new_take (data, size);
  self->exists = TRUE;
  g_utime (self->path, NULL);
  return opcl_program_new_from_binary (context, self->device, binary, NULL);
}

void
cache_entry_save (const CacheEntry *self, OpclProgram *program)
{
  /* Fetching a binary is slow, so first see whether it can be written. */
  if (self->key == NULL || g_mkdir_with_parents (self->folder, 0700) != 0 || g_access (self->folder, W_OK) != 0)
    return;

  g_autoptr (GBytes) binary = program ? opcl_program_dup_binary (program, self->device, NULL) : g_bytes_new (NULL, 0);
  if (binary == NULL)
    return;

  /* An empty entry is written after each edit, so only one in 256 of those waits for the folder to be listed. */
  gsize size = g_bytes_get_size (binary);
  if (size > 0 || g_str_has_prefix (self->key, "00"))
    make_room (self->folder, size);

  /* Nor does a new entry wait for the disk: a binary has a checksum. */
  g_file_set_contents_full (self->path, size > 0 ? g_bytes_get_data (binary, NULL) : "", (gssize) size,
                            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL);
}

void
cache_entry_clear (CacheEntry *self)
{
  g_free (self->folder);
  g_free (self->key);
  g_free (self->path);
}

#include "worker/binary-cache.h"

#include "worker/loaded-driver.h"

#define MAX_SOURCE_SIZE (16 * 1024UL)
#define MAX_CHECK_SIZE (128 * 1024UL)
#define MAX_KERNELS 4

/* In microseconds: the time spent building from source, less that spent fetching binaries. */
static gint64 allowance;

static gboolean
is_worth_keeping (const Compilation *compilation)
{
  const BuildRequest *request = compilation->request;
  gsize size;
  const char *text = g_bytes_get_data (request->units.items[0].contents, &size);
  return request->units.items[0].form == SOURCE_TEXT && size > 0
         && size <= (request->checks_bounds ? MAX_CHECK_SIZE : MAX_SOURCE_SIZE) && request->units.len == 1
         && !request->as_library && !loaded_driver_is_simulator ()
         && opcl_device_query_number (compilation->device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU
         && !memmem (text, size, "__TIME", 6) && !memmem (text, size, "__DATE", 6);
}

CacheEntry
binary_cache_find (const Compilation *compilation, const char *hash)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "opcl-studio", "programs", NULL);
  return cache_entry_find (folder, compilation->device, is_worth_keeping (compilation) ? hash : NULL);
}

void
binary_cache_offer (const CacheEntry *entry, OpclProgram *program, const char *log, gint64 start)
{
  gint64 built = g_get_monotonic_time ();
  allowance += built - start;

  /* A binary has no log, and warnings must show every time. A first build only leaves an empty entry, as a mark. */
  if (log[strspn (log, " \n")] == '\0' && (!entry->exists || allowance >= 0) && entry->key != NULL
      && opcl_program_get_n_kernels (program) <= MAX_KERNELS)
    cache_entry_save (entry, entry->exists ? program : NULL);
  allowance -= g_get_monotonic_time () - built;
}

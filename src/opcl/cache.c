/* Builds a source only if no binary of it is kept. */

#include "opcl/cache-entry.h"
#include "opcl/program-private.h"

#include <string.h>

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

/**
 * opcl_program_new_cached: (skip)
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
 * Returns: (transfer full): a new program, ready to run
 */
OpclProgram *
opcl_program_new_cached (OpclContext *context, OpclDevice *device, const char *source, const char *options,
                         const OpclHeader *headers, const char *folder, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && source != NULL, NULL);

  device = opcl_context_choose_device (context, device, error);
  if (device == NULL)
    return NULL;

  g_autofree char *default_folder = g_build_filename (g_get_user_cache_dir (), "opcl", "binaries", NULL);
  options = options != NULL ? options : "";
  g_autofree char *hash = opcl_hash_sources (source, options, headers);
  g_auto (CacheEntry) entry = cache_entry_find (folder != NULL ? folder : default_folder, device, hash);
  OpclProgram *self = cache_entry_load (&entry, context);

  /* The options hold the key, so they tell an entry from another one that was copied over it. */
  if (self == NULL || strstr (self->options, entry.key) == NULL)
    {
      /* NVIDIA's own cache does not notice a changed header, but it does a changed option. */
      g_autofree char *stamp = entry.key ? g_strdup (entry.key) : g_strdelimit (g_uuid_string_random (), "-", '_');
      g_autofree char *stamped = g_strchomp (g_strdup_printf ("-DOPCL_CACHE_KEY=_%s %s", stamp, options));
      g_clear_object (&self);
      self = build (context, device, source, stamped, headers, error);
      if (self == NULL)
        return NULL;

      /* A header may have been saved during the build. */
      g_autofree char *hash_now = opcl_hash_sources (source, options, headers);
      if (g_strcmp0 (hash, hash_now) == 0)
        cache_entry_save (&entry, self);
    }

  opcl_program_set_options (self, options);
  return self;
}

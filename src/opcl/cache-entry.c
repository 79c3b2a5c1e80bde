#include "opcl/cache-entry.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "opcl/cache-file.h"

#define SUFFIX ".opclbin"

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

char *
cache_entry_describe_compiler (OpclDevice *device)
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
  g_autofree char *compiler = hash != NULL ? cache_entry_describe_compiler (device) : NULL;
  if (compiler == NULL)
    return (CacheEntry){ 0 };

  g_autofree char *identity = g_strjoin ("\n", hash, compiler, NULL);
  char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  return (CacheEntry){ device, key, g_strconcat (folder, G_DIR_SEPARATOR_S, key, SUFFIX, NULL) };
}

OpclProgram *
cache_entry_load (CacheEntry *self, OpclContext *context)
{
  g_autoptr (GBytes) binary = self->key ? cache_file_read (self->path) : NULL;
  self->exists = binary != NULL;
  return binary ? opcl_program_new_from_binary (context, self->device, binary, NULL) : NULL;
}

void
cache_entry_save (const CacheEntry *self, OpclProgram *program)
{
  /* Fetching a binary is slow, so first see whether it can be written. */
  if (self->key == NULL || !cache_file_is_writable (self->path))
    return;

  g_autoptr (GBytes) binary = program ? opcl_program_dup_binary (program, self->device, NULL) : g_bytes_new (NULL, 0);
  if (binary)
    cache_file_write (self->path, binary);
}

void
cache_entry_clear (CacheEntry *self)
{
  g_free (self->key);
  g_free (self->path);
}

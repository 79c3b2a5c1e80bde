#include "engine/check/rewrite-cache.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "base/paths.h"
#include "opcl/cache-file.h"

/* An entry is the SHA-256 of the rest, in hexadecimal, and then the message as a GVariant of type "v". */
#define SUM_LENGTH 64

/* The build's compiler stands for the macros that the driver defines, and the assistant's file for the rewriter. */
char *
rewrite_cache_find (const Build *build, const Device *device, const RewriteOptions *options)
{
  g_autofree char *assistant = paths_find_helper ("opcl-assist");
  GStatBuf file;
  if (build->compiler == NULL || build->sources->incomplete || g_stat (assistant, &file) != 0)
    return NULL;

  g_autoptr (GVariant) packed = g_variant_ref_sink (message_pack (RewriteOptions_message_type (), options));
  g_autoptr (GString) identity = g_variant_print_string (packed, NULL, FALSE);

  /* The hash is the same for a copy in another folder, but __FILE__ is not. */
  g_string_append_printf (identity, "\n%s\n%s\n%s\n%s\n%ju %jd %jd.%ld", build->sources->hash,
                          build->sources->folders[0], device->id, build->compiler, (uintmax_t) file.st_ino,
                          (intmax_t) file.st_size, (intmax_t) file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity->str, -1);
  return g_strconcat (g_get_user_cache_dir (), "/opcl-studio/rewritten/", key, ".rewritten", NULL);
}

Rewritten *
rewrite_cache_load (const char *path)
{
  g_autoptr (GBytes) entry = path ? cache_file_read (path) : NULL;
  if (entry == NULL || g_bytes_get_size (entry) <= SUM_LENGTH)
    return NULL;

  g_autoptr (GBytes) body = g_bytes_new_from_bytes (entry, SUM_LENGTH, g_bytes_get_size (entry) - SUM_LENGTH);
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, body);
  if (memcmp (sum, g_bytes_get_data (entry, NULL), SUM_LENGTH) != 0)
    return NULL;

  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARIANT, body, FALSE));
  g_autoptr (GVariant) packed = g_variant_get_variant (boxed);
  return message_unpack (Rewritten_message_type (), packed, FALSE, NULL);
}

void
rewrite_cache_save (const char *path, const Rewritten *rewritten)
{
  if (path == NULL || !cache_file_is_writable (path))
    return;

  g_autoptr (GVariant) boxed =
      g_variant_ref_sink (g_variant_new_variant (message_pack (Rewritten_message_type (), rewritten)));
  g_autoptr (GBytes) body = g_variant_get_data_as_bytes (boxed);
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, body);
  g_autoptr (GBytes) entry = g_string_free_to_bytes (
      g_string_append_len (g_string_new (sum), g_bytes_get_data (body, NULL), (gssize) g_bytes_get_size (body)));
  cache_file_write (path, entry);
}

/* The container of a saved binary. docs/formats.md states the format. */

#include "opcl/program-private.h"

#include <string.h>

#define MAGIC "\x89OPCL\r\n\x1a"
#define FORMAT_VERSION 1
#define BODY_TYPE "(ussss" SAVED_KERNELS "ay)"
#define BODY_FIELDS "(ussss@" SAVED_KERNELS "@ay)"

typedef struct
{
  char magic[8];
  guint64 version;
  guint64 body_size;
  guint8 checksum[32];
} Head;

G_STATIC_ASSERT (sizeof (Head) == 56);

G_DEFINE_BOXED_TYPE (OpclBinaryInfo, opcl_binary_info, opcl_binary_info_copy, opcl_binary_info_free)

static Head
make_head (gconstpointer body, gsize size)
{
  Head head = { .version = GUINT64_TO_LE (FORMAT_VERSION), .body_size = GUINT64_TO_LE (size) };
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  memcpy (head.magic, MAGIC, sizeof head.magic);
  g_checksum_update (checksum, body, (gssize) size);
  g_checksum_get_digest (checksum, head.checksum, &(gsize){ sizeof head.checksum });
  return head;
}

/* Between the host's order and the file's, in either direction. */
static GVariant *
swap_if_big_endian (GVariant *body)
{
  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (body) : g_variant_ref (body);
}

GBytes *
opcl_binary_info_pack (const OpclBinaryInfo *self)
{
  g_autoptr (GVariant) native = g_variant_ref_sink (
      g_variant_new (BODY_FIELDS, self->kind, self->platform, self->device, self->driver_version, self->options,
                     self->kernels, g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, self->code, TRUE)));
  g_autoptr (GVariant) body = swap_if_big_endian (native);
  gsize size = g_variant_get_size (body);
  Head *file = g_malloc (sizeof (Head) + size);

  g_variant_store (body, file + 1);
  *file = make_head (file + 1, size);
  return g_bytes_new_take (file, sizeof (Head) + size);
}

static gboolean
fail_as_damaged (GError **error)
{
  return opcl_fail (error, CL_INVALID_BINARY, _ ("The binary is damaged. Build the source and save it again."));
}

static gboolean
check_head (GBytes *binary, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (binary, &size);
  Head head;

  if (size > 0 && memcmp (data, MAGIC, MIN (size, sizeof head.magic)) != 0)
    return opcl_fail (error, CL_INVALID_BINARY,
                      _ ("This is not a binary that OPCL saved, so nothing tells which device it is for. Build the "
                         "source and save its binary."));
  if (size < sizeof head)
    return opcl_fail (error, CL_INVALID_BINARY, _ ("The binary is cut short. Copy it again, or save it again."));

  memcpy (&head, data, sizeof head);
  if (GUINT64_FROM_LE (head.version) != FORMAT_VERSION)
    return opcl_fail (error, CL_INVALID_BINARY,
                      _ ("The binary has format %llu, but this version of OPCL reads format %d. Build the source and "
                         "save it again."),
                      (unsigned long long) GUINT64_FROM_LE (head.version), FORMAT_VERSION);
  if (GUINT64_FROM_LE (head.body_size) > size - sizeof head)
    return opcl_fail (error, CL_INVALID_BINARY, _ ("The binary is cut short. Copy it again, or save it again."));

  Head expected = make_head (data + sizeof head, size - sizeof head);
  return memcmp (&head, &expected, sizeof head) == 0 || fail_as_damaged (error);
}

static OpclBinaryInfo *
read_body (GBytes *bytes)
{
  g_autoptr (GVariant) stored =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (BODY_TYPE), bytes, FALSE));
  if (!g_variant_is_normal_form (stored))
    return NULL;

  g_autoptr (GVariant) body = swap_if_big_endian (stored);
  g_autoptr (OpclBinaryInfo) self = g_new0 (OpclBinaryInfo, 1);
  g_autoptr (GVariant) code = NULL;
  guint32 kind;
  g_variant_get (body, BODY_FIELDS, &kind, &self->platform, &self->device, &self->driver_version, &self->options,
                 &self->kernels, &code);
  if (kind > OPCL_PROGRAM_LIBRARY || g_variant_get_size (code) == 0)
    return NULL;

  self->kind = kind;
  /* A copy, as drivers expect the alignment of malloc(). */
  self->code = g_bytes_new (g_variant_get_data (code), g_variant_get_size (code));
  return g_steal_pointer (&self);
}

/**
 * opcl_binary_info_new:
 * @binary: from opcl_program_dup_binary()
 * @error: set to `CL_INVALID_BINARY` for anything but a whole, undamaged binary
 *
 * Reads a saved binary without any driver.
 *
 * Returns: (transfer full): what it holds
 */
OpclBinaryInfo *
opcl_binary_info_new (GBytes *binary, GError **error)
{
  g_return_val_if_fail (binary != NULL, NULL);

  if (!check_head (binary, error))
    return NULL;

  g_autoptr (GBytes) body = g_bytes_new_from_bytes (binary, sizeof (Head), g_bytes_get_size (binary) - sizeof (Head));
  OpclBinaryInfo *self = read_body (body);
  if (self == NULL)
    fail_as_damaged (error);
  return self;
}

/**
 * opcl_binary_info_copy:
 * @self: an #OpclBinaryInfo
 *
 * Copies it, sharing the code.
 *
 * Returns: (transfer full): the copy
 */
OpclBinaryInfo *
opcl_binary_info_copy (const OpclBinaryInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  OpclBinaryInfo *copy = g_new0 (OpclBinaryInfo, 1);
  copy->kind = self->kind;
  copy->platform = g_strdup (self->platform);
  copy->device = g_strdup (self->device);
  copy->driver_version = g_strdup (self->driver_version);
  copy->options = g_strdup (self->options);
  copy->code = self->code != NULL ? g_bytes_ref (self->code) : NULL;
  copy->kernels = self->kernels != NULL ? g_variant_ref (self->kernels) : NULL;
  return copy;
}

/**
 * opcl_binary_info_free: (skip)
 * @self: (transfer full): an #OpclBinaryInfo
 *
 * Frees it and all that it holds.
 */
void
opcl_binary_info_free (OpclBinaryInfo *self)
{
  g_return_if_fail (self != NULL);

  g_free (self->platform);
  g_free (self->device);
  g_free (self->driver_version);
  g_free (self->options);
  g_clear_pointer (&self->code, g_bytes_unref);
  g_clear_pointer (&self->kernels, g_variant_unref);
  g_free (self);
}

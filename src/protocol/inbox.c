#include "protocol/inbox.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/storage.h"

typedef struct
{
  Storage *storage; /* while pieces arrive */
  gsize size, filled;
  GBytes *bytes;
  GError *error;
} Delivery;

struct Inbox
{
  GMutex lock;
  GHashTable *deliveries;
  GHashTable *expected; /* id → the most bytes */
  gboolean accepts_all;
};

static void
delivery_free (Delivery *self)
{
  g_clear_pointer (&self->storage, storage_free);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_error (&self->error);
  g_free (self);
}

Inbox *
inbox_new (void)
{
  Inbox *self = g_new0 (Inbox, 1);
  g_mutex_init (&self->lock);
  self->deliveries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) delivery_free);
  self->expected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
inbox_free (Inbox *self)
{
  g_hash_table_unref (self->deliveries);
  g_hash_table_unref (self->expected);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
inbox_accept_all (Inbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->accepts_all = TRUE;
}

void
inbox_expect (Inbox *self, const char *id, gsize max_size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_hash_table_insert (self->expected, g_strdup (id), g_memdup2 (&max_size, sizeof max_size));
}

static gboolean
has_prefix (gpointer id, gpointer value, gpointer prefix)
{
  return g_str_has_prefix (id, prefix);
}

void
inbox_stop_expecting (Inbox *self, const char *prefix)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_hash_table_foreach_remove (self->expected, has_prefix, (gpointer) prefix);
}

static void
receive_memfd (Delivery *self, GUnixFDList *descriptors, gsize offset)
{
  if (descriptors == NULL || g_unix_fd_list_get_length (descriptors) != 1)
    return;

  int fd = g_unix_fd_list_get (descriptors, 0, &self->error);
  g_autoptr (GBytes) all = fd < 0 ? NULL : storage_import (fd, &self->error);
  if (all && offset <= g_bytes_get_size (all) && self->size <= g_bytes_get_size (all) - offset)
    self->bytes = g_bytes_new_from_bytes (all, offset, self->size);
}

static void
receive_piece (Delivery *self, GVariant *content, gsize offset)
{
  gsize size = g_variant_get_size (content);
  if (offset != self->filled || size > self->size - offset)
    return;
  if (self->storage == NULL && (self->storage = storage_new (self->size, &self->error)) == NULL)
    return;

  storage_write (self->storage, offset, g_variant_get_data (content), size);
  self->filled += size;
  if (self->filled == self->size)
    self->bytes = storage_finish (g_steal_pointer (&self->storage));
}

static void
refuse_size (Delivery *self, gsize max_size)
{
  g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);
  /* Translators: %s is a size, such as "512 MiB". */
  refuse (&self->error, _ ("The driver sent back more than the limit of %s, so the data was dropped. Run again."),
          limit);
}

void
inbox_receive (Inbox *self, GVariant *piece, GUnixFDList *descriptors)
{
  const char *id;
  guint64 size, offset;
  g_autoptr (GVariant) content = NULL;
  g_variant_get (piece, "(&sttv)", &id, &size, &offset, &content);
  gboolean is_inline = g_variant_is_of_type (content, G_VARIANT_TYPE_BYTESTRING);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const gsize *max_size = g_hash_table_lookup (self->expected, id);
  if (max_size == NULL && !self->accepts_all)
    return;

  Delivery *delivery = g_hash_table_lookup (self->deliveries, id);
  if (delivery == NULL || !is_inline || offset == 0)
    {
      delivery = g_new0 (Delivery, 1);
      delivery->size = size;
      g_hash_table_insert (self->deliveries, g_strdup (id), delivery);
      if (max_size && size > *max_size)
        refuse_size (delivery, *max_size);
    }
  if (delivery->error || delivery->bytes)
    return;

  if (is_inline)
    receive_piece (delivery, content, offset);
  else if (g_variant_is_of_type (content, G_VARIANT_TYPE_HANDLE))
    receive_memfd (delivery, descriptors, offset);
  else
    delivery->bytes = storage_new_zeros (size, &delivery->error);
}

GBytes *
inbox_get (Inbox *self, const char *id, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Delivery *delivery = g_hash_table_lookup (self->deliveries, id);
  if (delivery && delivery->bytes)
    return g_bytes_ref (delivery->bytes);

  if (delivery && delivery->error)
    g_propagate_error (error, g_error_copy (delivery->error));
  else
    refuse (error, _ ("A buffer did not arrive whole. Run again."));
  return NULL;
}

GBytes *
inbox_take (Inbox *self, const char *id, GError **error)
{
  GBytes *bytes = inbox_get (self, id, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_hash_table_remove (self->deliveries, id);
  return bytes;
}

void
inbox_drop (Inbox *self, const char *prefix)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_hash_table_foreach_remove (self->deliveries, has_prefix, (gpointer) prefix);
}

GStrv
inbox_list (Inbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gpointer *ids = g_hash_table_get_keys_as_array (self->deliveries, NULL);
  return g_strdupv ((GStrv) ids);
}

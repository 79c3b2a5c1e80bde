/* Memory for bulk data. A Storage is filled and then finished, which turns it into a read-only GBytes. A large block is
 * a sealed memfd, so that it reaches another process without a copy. */

#pragma once

#include <glib.h>

typedef struct Storage Storage;

/* @size writable bytes, all zero. Fails where the machine has not that much memory. */
Storage *storage_new (gsize size, GError **error);
void storage_free (Storage *self);
gpointer storage_get_data (Storage *self);

void storage_write (Storage *self, gsize offset, gconstpointer data, gsize size);

/* Copies from @from in the file @fd without touching the mapping, on one thread at a time. Returns how many bytes it
 * copied, which may be none: the caller reads the rest. */
gsize storage_copy_file (Storage *self, gsize offset, int fd, gsize from, gsize size);

/* Faults in every page now, on several cores, rather than at first use. */
void storage_populate (Storage *self);

/* A copy-on-write mapping of @bytes, with @margin writable bytes on each side. It must not be given to
 * storage_finish(). NULL where @bytes do not lie in a memfd, or @margin is not a whole number of pages. */
Storage *storage_new_view (GBytes *bytes, gsize margin);

/* Frees @self and gives its bytes, now read-only. Pointers from storage_get_data() are void afterwards. */
GBytes *storage_finish (Storage *self);

/* @size zero bytes that take no memory. */
GBytes *storage_new_zeros (gsize size, GError **error);
gboolean storage_is_zeros (GBytes *bytes);

/* The memfd that holds @bytes, and where in it they start; -1 if there is none. It stays owned by @bytes. */
int storage_get_fd (GBytes *bytes, gsize *offset);

/* Identifies bytes by their block's serial number and their range in it. No other bytes ever have the same place. */
typedef struct
{
  gsize block, offset, size;
} StoragePlace;

/* Whether @bytes lie in a memfd, and where; and whether anything in this process still holds that block. */
gboolean storage_find_place (GBytes *bytes, StoragePlace *place);
gboolean storage_is_held (const StoragePlace *place);

/* Maps a memfd that another process has sealed. Takes @fd. */
GBytes *storage_import (int fd, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Storage, storage_free)

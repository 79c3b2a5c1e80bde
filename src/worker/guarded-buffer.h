/* A buffer on the device, between two guard zones, that can be put back to its input. */

#pragma once

#include <opcl/opcl.h>

typedef struct GuardedBuffer GuardedBuffer;

/* The zones repeat @canary; an empty one leaves them out. The buffer holds nothing until it is restored. */
GuardedBuffer *guarded_buffer_new (OpclDevice *device, const char *name, gsize size, GBytes *canary, GError **error);
void guarded_buffer_free (GuardedBuffer *self);

gboolean guarded_buffer_fits (const GuardedBuffer *self, OpclDevice *device, gsize size, GBytes *canary);

/* What a kernel is given. */
OpclBuffer *guarded_buffer_get_buffer (GuardedBuffer *self);

/* Makes it hold @input, and adds to @uploaded unless it did so already. */
gboolean guarded_buffer_restore (GuardedBuffer *self, GBytes *input, guint64 *uploaded, GError **error);

/* A kernel is about to get the chance to write to it. */
void guarded_buffer_expose (GuardedBuffer *self);

/* Sets @changed to its bytes, or leaves it where they are still the input's. */
gboolean guarded_buffer_collect (GuardedBuffer *self, GBytes **changed, GError **error);

/* Sets @offset to the place of the stray byte nearest to the buffer, counted from the buffer's start; 0 for none. */
gboolean guarded_buffer_find_overrun (GuardedBuffer *self, gint64 *offset, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GuardedBuffer, guarded_buffer_free)

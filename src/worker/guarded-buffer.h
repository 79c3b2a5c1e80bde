/* A buffer on the device, between two guard zones, that can be put back to its input. An image has no zones. */

#pragma once

#include <opcl/opcl.h>

typedef struct GuardedBuffer GuardedBuffer;

/* As opcl_image_new() takes them. The width is 0 for a plain buffer. */
typedef struct
{
  cl_image_format format;
  guint64 width, height, depth;
} ImageDescription;

typedef struct
{
  OpclDevice *device;
  const char *name;
  GBytes *input;
  gboolean writable; /* a buffer that is not may still be changed, through a cast; an image cannot */
  GBytes *canary;    /* what the zones repeat; empty to leave them out */
  ImageDescription image;
} BufferDescription;

/* The buffer holds nothing until it is restored. */
GuardedBuffer *guarded_buffer_new (const BufferDescription *description, GError **error);
void guarded_buffer_free (GuardedBuffer *self);

gboolean guarded_buffer_fits (const GuardedBuffer *self, const BufferDescription *description);

/* The memory object to pass to a kernel. @self owns it. */
OpclMemObject *guarded_buffer_get_object (GuardedBuffer *self);

/* Makes it hold the description's input, and adds to @uploaded unless it did so already. */
gboolean guarded_buffer_restore (GuardedBuffer *self, const BufferDescription *description, guint64 *uploaded,
                                 GError **error);

/* Puts the input back in the middle of a run. */
gboolean guarded_buffer_reset (GuardedBuffer *self, GError **error);

/* Exchanges the contents of two writable buffers of one size, without moving them. */
void guarded_buffer_swap (GuardedBuffer *self, GuardedBuffer *other);

gboolean guarded_buffer_check_zeros (GuardedBuffer *self, gboolean *all_zeros, GError **error);

/* Sets @changed to the buffer's bytes, unless they still equal the input. A large buffer may hand over its own memory
 * rather than a copy, and then cannot be used for another run. */
gboolean guarded_buffer_collect (GuardedBuffer *self, GBytes **changed, GError **error);

/* Sets @offset to the place of the stray byte nearest to the buffer, counted from the buffer's start; 0 for none. */
gboolean guarded_buffer_find_overrun (GuardedBuffer *self, gint64 *offset, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GuardedBuffer, guarded_buffer_free)

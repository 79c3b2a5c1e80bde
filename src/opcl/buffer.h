#pragma once

#include "opcl/mem-object.h"

G_BEGIN_DECLS

/**
 * OpclBuffer:
 *
 * Bytes in the memory of a context's devices. Every transfer blocks, and one that is out of range is an error.
 */
#define OPCL_TYPE_BUFFER (opcl_buffer_get_type ())
G_DECLARE_DERIVABLE_TYPE (OpclBuffer, opcl_buffer, OPCL, BUFFER, OpclMemObject)

/**
 * OpclBufferClass:
 * @parent_class: has the kind, which a derived class sets
 *
 * The class of a buffer. A derived one gets its memory from opcl_buffer_allocate().
 */
struct _OpclBufferClass
{
  OpclMemObjectClass parent_class;
};

OpclBuffer *opcl_buffer_new (OpclContext *context, cl_mem_flags flags, gsize size, gconstpointer data, GError **error);
OpclBuffer *opcl_buffer_new_on_host (OpclContext *context, cl_mem_flags flags, gsize size, gpointer memory,
                                     GDestroyNotify notify, gpointer user_data, GError **error);
OpclBuffer *opcl_buffer_new_sub_buffer (OpclBuffer *parent, cl_mem_flags flags, gsize offset, gsize size,
                                        GError **error);
gboolean opcl_buffer_allocate (OpclBuffer *self, OpclContext *context, cl_mem_flags flags, gsize size,
                               gconstpointer data, GError **error);

gboolean opcl_buffer_read (OpclBuffer *self, gsize offset, gpointer data, gsize size, GError **error);
gboolean opcl_buffer_write (OpclBuffer *self, gsize offset, gconstpointer data, gsize size, GError **error);
gboolean opcl_buffer_fill (OpclBuffer *self, gsize offset, gsize size, gconstpointer pattern, gsize pattern_size,
                           GError **error);
gboolean opcl_buffer_copy (OpclBuffer *self, gsize offset, OpclBuffer *source, gsize source_offset, gsize size,
                           GError **error);
gpointer opcl_buffer_map (OpclBuffer *self, cl_map_flags flags, gsize offset, gsize size, GError **error);
gboolean opcl_buffer_unmap (OpclBuffer *self, gpointer mapped, GError **error);

G_END_DECLS

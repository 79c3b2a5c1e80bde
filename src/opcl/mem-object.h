#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclMemObject:
 *
 * The base of buffers and images. Its memory is freed with its last reference, or when its context is closed.
 */
#define OPCL_TYPE_MEM_OBJECT (opcl_mem_object_get_type ())
G_DECLARE_DERIVABLE_TYPE (OpclMemObject, opcl_mem_object, OPCL, MEM_OBJECT, GObject)

/**
 * OpclMemObjectClass:
 * @parent_class: the base class
 * @kind: a static string that names this kind in the context's list
 *
 * The class of a memory object. A derived one gets its memory from opcl_mem_object_adopt().
 */
struct _OpclMemObjectClass
{
  GObjectClass parent_class;
  const char *kind;

  /*< private >*/
  gpointer padding[8];
};

gboolean opcl_mem_object_adopt (OpclMemObject *self, OpclContext *context, cl_mem handle, GError **error);
void opcl_mem_object_destroy (OpclMemObject *self);

cl_mem opcl_mem_object_get_handle (OpclMemObject *self);
OpclContext *opcl_mem_object_get_context (OpclMemObject *self);
gsize opcl_mem_object_get_size (OpclMemObject *self);
const char *opcl_mem_object_get_label (OpclMemObject *self);
void opcl_mem_object_set_label (OpclMemObject *self, const char *label);

/* Transfers block, and go through the queue of the device that was last set here or last ran a kernel on the object. */
gboolean opcl_mem_object_set_device (OpclMemObject *self, OpclDevice *device, GError **error);
cl_command_queue opcl_mem_object_get_queue (OpclMemObject *self, GError **error);

G_END_DECLS

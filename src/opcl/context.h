#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclContext:
 *
 * What all the devices of a platform share: their queues and their memory objects. See opcl_platform_open_context().
 */
#define OPCL_TYPE_CONTEXT (opcl_context_get_type ())
G_DECLARE_FINAL_TYPE (OpclContext, opcl_context, OPCL, CONTEXT, GObject)

/**
 * OpclMemObjectInfo:
 * @label: what opcl_mem_object_set_label() was given, or ""
 * @kind: "buffer", "vector", "lut", "image", or a derived class's own
 * @size: in bytes
 *
 * A memory object as it was when the context listed it.
 */
typedef struct
{
  char *label;
  const char *kind;
  gsize size;
} OpclMemObjectInfo;

OpclContext *opcl_context_open_default (GError **error);
void opcl_context_close (OpclContext *self);

cl_context opcl_context_get_handle (OpclContext *self);
OpclPlatform *opcl_context_get_platform (OpclContext *self);
guint opcl_context_get_n_mem_objects (OpclContext *self);
GArray *opcl_context_list_mem_objects (OpclContext *self);

GVariant *opcl_context_query (OpclContext *self, cl_context_info id, GError **error);
GVariant *opcl_context_query_all (OpclContext *self, GVariant **failures);

G_END_DECLS

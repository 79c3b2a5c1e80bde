#pragma once

#include "opcl/elements.h"

G_BEGIN_DECLS

/**
 * OpclVector:
 *
 * A buffer that knows the type of its elements, and counts in them.
 */
#define OPCL_TYPE_VECTOR (opcl_vector_get_type ())
G_DECLARE_FINAL_TYPE (OpclVector, opcl_vector, OPCL, VECTOR, OpclBuffer)

OpclVector *opcl_vector_new (OpclContext *context, OpclElementType type, gsize length, gconstpointer elements,
                             GError **error);
OpclElementType opcl_vector_get_element_type (OpclVector *self);
gsize opcl_vector_get_length (OpclVector *self);
gboolean opcl_vector_read (OpclVector *self, gsize first, gpointer elements, gsize count, GError **error);
gboolean opcl_vector_write (OpclVector *self, gsize first, gconstpointer elements, gsize count, GError **error);

G_END_DECLS

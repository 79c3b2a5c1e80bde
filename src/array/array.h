/* An immutable, typed, shaped block of elements in the device's layout. Any thread may hold one. */

#pragma once

#include "array/element-type.h"
#include "base/storage.h"

#define SHAPE_MAX_RANK 3

/* Row-major: N, HxW or DxHxW. */
typedef struct
{
  guint rank;
  gsize sizes[SHAPE_MAX_RANK];
} Shape;

typedef struct
{
  const ElementType *type;
  Shape shape;
  gsize count; /* of elements */
  GBytes *bytes;
  gboolean is_from_picture; /* it was read from a PNG or JPEG file */
} Array;

/* Refuses a size of zero, and a count that overflows. */
gboolean shape_parse (const char *text, Shape *shape, GError **error);
char *shape_to_string (const Shape *shape);
gsize shape_get_count (const Shape *shape);

/* Takes a reference to @bytes, whose size is that of the elements. Large bytes come from base/storage.h. */
Array *array_new (const ElementType *type, const Shape *shape, GBytes *bytes);

/* Finishes @storage, and frees it. */
Array *array_new_from_storage (const ElementType *type, const Shape *shape, Storage *storage);

Array *array_ref (Array *self);
void array_unref (Array *self);

/* One component of one element: its address, its value, or its text, which is written to @text. */
gconstpointer array_get_component (const Array *self, gsize index, guint component);
double array_get_double (const Array *self, gsize index, guint component);
char *array_format_component (const Array *self, gsize index, guint component, char text[SCALAR_TEXT_SIZE]);

/* "3" for a scalar, "(1, 2, 3)" for a vector or a struct. */
char *array_format_element (const Array *self, gsize index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Array, array_unref)

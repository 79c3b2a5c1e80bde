/* A view of an array's bytes, without a copy: from an offset, in another shape, or as another type. */

#pragma once

#include "array/array.h"

/* All zero, it is the array as it is. */
typedef struct
{
  const ElementType *type; /* NULL for the array's own */
  gsize offset;            /* in bytes, at any alignment */
  Shape shape;             /* rank 0 for all that is left; a first size of 0 for as many as fit */
} Slice;

/* Each text may be empty. @type is built in, "complex float" or "complex double". @shape may leave out its first size,
 * as in "x16". */
gboolean slice_parse (const char *type, const char *offset, const char *shape, Slice *slice, GError **error);

/* Refuses a slice that reaches past the end. Gives @array itself where the slice changes nothing. */
Array *array_slice (Array *array, const Slice *slice, GError **error);

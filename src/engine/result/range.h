/* A global size, a local size or an offset. */

#pragma once

#include "array/array.h"

typedef struct
{
  guint dimensions; /* 0 where it is not set: a local size that is left to the driver */
  gsize sizes[3];
  gboolean guessed;
} Range;

/* "640,480". Sizes start at @minimum: 1, or 0 for an offset. */
gboolean range_parse (const char *text, gsize minimum, Range *range, GError **error);
char *range_to_string (const Range *range);

/* The product of its sizes. */
gsize range_get_count (const Range *range);

/* The shape with one element for each work-item: 480x640 for 640,480. */
Shape range_to_shape (const Range *range);

/* A range of @dimensions with one work-item for each element. */
Range range_from_shape (const Shape *shape, guint dimensions);

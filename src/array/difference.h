/* What differs between two arrays of one type and count. Values differ where their bits do, unless both are NaN.
 * Padding is ignored. */

#pragma once

#include "array/array.h"

/* Whether the two have the same type and count, which the other functions require. */
gboolean difference_is_defined (const Array *array, const Array *other);

gboolean difference_is_at (const Array *array, const Array *other, gsize index, guint component);

/* The first element from @start to @end - 1 that differs, or @end. */
gsize difference_find (const Array *array, const Array *other, gsize start, gsize end);

/* How many elements differ. */
gsize difference_count (const Array *array, const Array *other);

/* @array minus @other, and 0 where they do not differ. Integers become the next wider signed type, 64-bit ones double,
 * and half becomes float. Only the pages that hold a difference take memory. */
Array *difference_compute (const Array *array, const Array *other, GError **error);

/* Decides whether catastrophic cancellation explains a float that is a little off, for the default tolerance. A sum
 * that cancels to almost nothing carries the rounding of its large terms, so it is judged on their scale. A value that
 * is small in its own right is judged on its own.
 *
 * The expected values tell the two apart. Sums fall near zero by chance, so twice as many lie below twice the
 * magnitude, all the way up to the typical one. A value's scale is the root mean square of the magnitudes as far up as
 * that holds. It does not hold across the gap below a marker such as 1e30, nor along an exponential curve. It does hold
 * for a ramp, so values of one sign, and whole numbers, are always judged by their own size. */

#pragma once

#include "array/array.h"

typedef struct Cancellation Cancellation;

/* Studies one floating-point component of @expected, which must outlive the result. A value may be off by @share of its
 * scale. Free it with g_free(). */
Cancellation *cancellation_new (const Array *expected, guint component, double share);

/* Whether cancellation explains that the element at @index is @actual. Both values are finite. */
gboolean cancellation_explains (const Cancellation *self, gsize index, double actual);

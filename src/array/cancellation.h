/* Finds the scale by which a small float is judged. A sum that cancels to almost nothing carries the rounding of its
 * terms, so it deserves the scale of its larger fellows. A value that is small in its own right does not.
 *
 * The expected magnitudes tell the two apart. Sums fall near zero by chance, so twice as many lie below twice the
 * magnitude, all the way up to the typical one. A value takes the root mean square of the magnitudes as far up as that
 * holds. It stops holding at once at the gap below a marker or a larger field, and along an exponential curve.
 * A ramp has such magnitudes too, so values of one sign, and whole numbers, are judged by their own size. */

#pragma once

#include "array/array.h"

typedef struct Cancellation Cancellation;

/* Of one floating-point component of @expected, which must outlive it. Rounding may cost @share of a scale. */
Cancellation *cancellation_new (const Array *expected, guint component, double share);
void cancellation_free (Cancellation *self);

/* Whether cancellation explains that the element at @index is @actual. Both values are finite. */
gboolean cancellation_explains (const Cancellation *self, gsize index, double actual);

/* Compares an array with the right answer. NaN matches only NaN, and an infinity only the same infinity.
 *
 * By default integers must be equal, and a float may be off by a share of the expected value or of the buffer's scale,
 * whichever is larger. The share is 0.4% for half, 0.002% for float and 1e-12 for double. The scale is the root mean
 * square of the expected values, so that a sum that cancels to almost nothing is judged by the size of its neighbours.
 * It leaves out NaN and magnitudes from 1e30 up, which mark "no value", and each field of a struct has its own. Where
 * only zeros are expected the scale is 0, and nothing but zero passes.
 *
 * A relative tolerance is a share of each expected value. An ulp is a step to the type's next value: 1 in an integer.
 */

#pragma once

#include "array/array.h"

typedef enum
{
  TOLERANCE_DEFAULT, /* integers are exact; floats within a share of the expected buffer's scale */
  TOLERANCE_ABSOLUTE,
  TOLERANCE_RELATIVE,
  TOLERANCE_ULP,
} ToleranceKind;

typedef struct
{
  ToleranceKind kind;
  double amount; /* a relative one as a fraction: 0.001 for "0.1%" */
} Tolerance;

typedef struct
{
  gsize n_different; /* elements outside the tolerance */
  gsize first;       /* the index of the first of them */
} Comparison;

/* "1e-6", "0.1%" or "4ulp". */
gboolean tolerance_parse (const char *text, Tolerance *tolerance, GError **error);

/* Both have the same type and count. */
void comparison_compute (const Array *actual, const Array *expected, const Tolerance *tolerance,
                         Comparison *comparison);

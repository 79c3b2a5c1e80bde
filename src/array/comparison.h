/* Compares an array with the right answer. NaN matches only NaN, and an infinity only the same infinity.
 *
 * Under "rms" integers must be equal, and a float may be off by a share of the expected value or of the buffer's scale,
 * whichever is larger. The share is 0.4% for half, 0.002% for float and 1e-12 for double. The scale is the root mean
 * square of the expected values. It leaves out NaN and magnitudes from 1e30 up, which mark "no value", and each field
 * of a struct has its own. Where only zeros are expected the scale is 0, and nothing but zero passes.
 *
 * The default is stricter: the scale excuses only a value that looks like a sum that cancelled. See cancellation.h.
 *
 * A relative tolerance is a share of each expected value. An ulp is a step to the type's next value: 1 in an integer.
 */

#pragma once

#include "array/array.h"

typedef enum
{
  TOLERANCE_DEFAULT,
  TOLERANCE_ABSOLUTE,
  TOLERANCE_RELATIVE,
  TOLERANCE_ULP,
  TOLERANCE_RMS,
} ToleranceKind;

typedef struct
{
  ToleranceKind kind;
  double amount;     /* a relative one as a fraction: 0.001 for "0.1%" */
  double mismatches; /* the fraction of the elements that may lie outside it, for chaotic results */
} Tolerance;

/* The largest difference by one measure. It is infinite where only one side is NaN or infinite. */
typedef struct
{
  double amount; /* 0 where all values are equal */
  gsize index;   /* of the first element that is so far off */
} Deviation;

typedef struct
{
  gsize n_different; /* elements outside the tolerance */
  gsize first;       /* the index of the first of them */
  gboolean passes;   /* there are no more of them than the tolerance's mismatches allow */

  /* Over all elements, within the tolerance or not. A relative one is a fraction of the expected value. */
  Deviation absolute, relative, ulp;

  /* Where the default tolerance fails and rounding may be why, one that would pass, such as "0.01%"; or else "". */
  char would_pass[16];
} Comparison;

/* "1e-6", "0.1%", "4ulp" or "rms". Leaves the mismatches as they are. */
gboolean tolerance_parse (const char *text, Tolerance *tolerance, GError **error);

/* "0.5%". Sets only the mismatches. */
gboolean tolerance_parse_mismatches (const char *text, Tolerance *tolerance, GError **error);

/* @actual and @expected must have the same type and count. */
void comparison_compute (const Array *actual, const Array *expected, const Tolerance *tolerance,
                         Comparison *comparison);

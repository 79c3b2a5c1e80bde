/* Compares an array with the right answer. NaN matches only NaN. */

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

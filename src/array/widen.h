/* For loops over every value of a large array: they convert a block at a time to doubles, which fits the L1 cache. */

#pragma once

#include "array/array.h"

#define WIDEN_BLOCK 512

#ifdef __x86_64__
#define VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define VECTORISED
#endif

/* Converts @count values that lie @stride bytes apart to doubles. */
void widen (Scalar scalar, const guint8 *from, gsize stride, gsize count, double *restrict to);

/* Running totals that are kept side by side, so that they fill vector registers. */
#define WIDEN_LANES 16

typedef struct
{
  gsize n_finite, n_nan, n_plus_inf, n_minus_inf;
  double min, max, sum; /* of the finite values; min > max where there is none. The sum may have overflowed. */
} BlockSummary;

/* Summarises at least one value, and moves the finite ones to the front. */
BlockSummary widen_summarise (double *values, gsize count);

typedef void (*RunFunc) (Scalar scalar, const guint8 *from, gsize stride, gsize count, gpointer data);

/* Calls @func on every component of elements @start to @end - 1, in runs of at most WIDEN_BLOCK, in no fixed order. */
void widen_for_each_run (const Array *array, gsize start, gsize end, RunFunc func, gpointer data);

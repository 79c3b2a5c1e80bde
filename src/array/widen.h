/* For loops over every value of a large array: they take a block at a time, as doubles, in the nearest cache. */

#pragma once

#include "array/array.h"

#define WIDEN_BLOCK 512

#ifdef __x86_64__
#define VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define VECTORISED
#endif

/* Reads @count values that lie @stride bytes apart. */
void widen (Scalar scalar, const guint8 *from, gsize stride, gsize count, double *restrict to);

#define WIDEN_LANES 16

/* Widens @min and @max to take in @values, and returns their sum. Where that is not finite, neither of the two is of
 * use. It is inlined, so that it is compiled for the vector unit of each VECTORISED caller. */
__attribute__ ((always_inline)) static inline double
widen_sum_and_bound (const double *values, gsize count, double *min, double *max)
{
  double mins[WIDEN_LANES], maxes[WIDEN_LANES], sums[WIDEN_LANES] = { 0 }, sum = 0;
  gsize even = count - count % WIDEN_LANES;

  for (int lane = 0; lane < WIDEN_LANES; lane++)
    mins[lane] = *min, maxes[lane] = *max;
  for (gsize i = 0; i < even; i += WIDEN_LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < WIDEN_LANES; lane++)
      {
        double value = values[i + lane];
        mins[lane] = MIN (mins[lane], value);
        maxes[lane] = MAX (maxes[lane], value);
        sums[lane] += value;
      }

  for (int lane = 0; lane < WIDEN_LANES; lane++)
    *min = MIN (*min, mins[lane]), *max = MAX (*max, maxes[lane]), sum += sums[lane];
  for (gsize i = even; i < count; i++)
    *min = MIN (*min, values[i]), *max = MAX (*max, values[i]), sum += values[i];
  return sum;
}

typedef void (*RunFunc) (Scalar scalar, const guint8 *from, gsize stride, gsize count, gpointer data);

/* Calls @func on every component of elements @start to @end - 1, in runs of at most WIDEN_BLOCK, in no fixed order. */
void widen_for_each_run (const Array *array, gsize start, gsize end, RunFunc func, gpointer data);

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

typedef void (*RunFunc) (Scalar scalar, const guint8 *from, gsize stride, gsize count, gpointer data);

/* Calls @func on every component of elements @start to @end - 1, in runs of at most WIDEN_BLOCK, in no fixed order. */
void widen_for_each_run (const Array *array, gsize start, gsize end, RunFunc func, gpointer data);

/* A summary of all the components of an array. NaN and infinities are counted, and left out of the rest. */

#pragma once

#include "array/array.h"

typedef struct
{
  gsize n_finite, n_nan, n_inf;
  gboolean is_whole; /* every component is of an integer type */

  /* NaN where nothing is finite, but for the sum, which is 0. The deviation is the population's: it divides by n. */
  double min, max, mean, sum, deviation;

  /* Exact where a double is not: a 64-bit integer in full, a float in its shortest form. */
  char min_text[SCALAR_TEXT_SIZE], max_text[SCALAR_TEXT_SIZE], sum_text[SCALAR_TEXT_SIZE + 8];
} Statistics;

void statistics_compute (const Array *array, Statistics *statistics);

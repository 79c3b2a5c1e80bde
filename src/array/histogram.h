/* How the finite components of an array are spread over equal bins, from the least to the greatest. */

#pragma once

#include "array/statistics.h"

#define HISTOGRAM_MAX_BINS 256

typedef struct
{
  guint n_bins; /* 0 where nothing is finite */
  double low, high;
  double width;      /* of a bin; 0 where all values are one float */
  gboolean is_whole; /* each bin covers equally many integers */
  gsize counts[HISTOGRAM_MAX_BINS];
} Histogram;

/* @statistics are those of @array. Integers may get fewer than @max_bins, and a constant gets one. */
void histogram_compute (const Array *array, const Statistics *statistics, guint max_bins, Histogram *histogram);

/* Where a bin starts; for n_bins, where the last one ends. Only the last bin of floats holds its end. */
double histogram_get_edge (const Histogram *self, guint bin);

/* The count of the fullest bin. */
gsize histogram_get_peak (const Histogram *self);

/* "7", "[8, 11]" or "[0.5, 0.75)", whatever the locale. */
char *histogram_name_bin (const Histogram *self, guint bin);

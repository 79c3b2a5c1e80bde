/* Statistics of repeated timings: the median, the quartiles and a confidence interval for the median. */

#pragma once

#include <glib.h>

/* Fewer times than this give no interval to speak of. */
#define SPREAD_MIN_COUNT 5

typedef struct
{
  guint count;
  double median, min, max;
  double lower_quartile, upper_quartile;
  double low, high; /* the true median lies between these, with a confidence of 93% or more */
} Spread;

/* @times are in the order in which they were taken, and there is at least one. */
Spread spread_compute (const double *times, guint count);

/* Half the interval's width, as a share of the median. */
double spread_get_uncertainty (const Spread *self);

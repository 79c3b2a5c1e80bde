#include "base/spread.h"

#include <stdlib.h>

/* Neighbouring runs suffer from the same load, so a thousand of them tell the median little better than ten stretches
 * do. The interval is therefore that of the sign test over the stretches' medians. */
#define N_STRETCHES 10

/* From so many on, the second lowest and second highest still hold the true median with a confidence of 96%. */
#define TRIMMED_FROM 9

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_quantile (const double *sorted, guint count, double share)
{
  double place = share * (count - 1);
  guint below = (guint) place;
  return sorted[below] + (place - below) * (sorted[MIN (below + 1, count - 1)] - sorted[below]);
}

Spread
spread_compute (const double *times, guint count)
{
  g_assert (count > 0);
  g_autofree double *sorted = g_memdup2 (times, count * sizeof (double));

  double medians[N_STRETCHES];
  guint n_stretches = MIN (count, N_STRETCHES);
  for (guint i = 0; i < n_stretches; i++)
    {
      guint start = i * count / n_stretches, length = (i + 1) * count / n_stretches - start;
      qsort (sorted + start, length, sizeof (double), compare_times);
      medians[i] = get_quantile (sorted + start, length, 0.5);
    }
  qsort (medians, n_stretches, sizeof (double), compare_times);
  qsort (sorted, count, sizeof (double), compare_times);

  guint trim = n_stretches >= TRIMMED_FROM;
  double median = get_quantile (sorted, count, 0.5);
  return (Spread){ .count = count,
                   .median = median,
                   .min = sorted[0],
                   .max = sorted[count - 1],
                   .lower_quartile = get_quantile (sorted, count, 0.25),
                   .upper_quartile = get_quantile (sorted, count, 0.75),
                   .low = MIN (median, medians[trim]),
                   .high = MAX (median, medians[n_stretches - 1 - trim]) };
}

double
spread_get_uncertainty (const Spread *self)
{
  return self->median > 0 ? (self->high - self->low) / 2 / self->median : 0;
}

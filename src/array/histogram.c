#include "array/histogram.h"

#include <math.h>

#include "array/widen.h"
#include "base/parallel.h"

/* Neighbouring values often share a bin, and would wait for each other at a single counter. */
#define TALLIES 4
#define NOT_FINITE HISTOGRAM_MAX_BINS

/* Up to here, doubles hold the integers and the halves between them. */
#define MAX_EXACT 0x1p51

/* In bins. Rounding must not drop a value that lies on an edge into the bin below. */
#define NUDGE 1e-11

/* A value's bin is (value * prescale - origin) * scale. */
typedef struct
{
  double prescale, origin, scale, last;
} Binning;

typedef struct
{
  Binning binning;
  gsize counts[TALLIES][NOT_FINITE + 1];
} Tally;

typedef struct
{
  const Array *array;
  Tally parts[PARALLEL_MAX_PARTS];
} Job;

VECTORISED static void
find_bins (Binning binning, const double *values, gsize count, int *restrict bins)
{
  for (gsize i = 0; i < count; i++)
    {
      double place = (values[i] * binning.prescale - binning.origin) * binning.scale + NUDGE;

      /* Zero times a value that is not finite is NaN, which fails the last comparison. */
      place = (place < binning.last ? place : binning.last) + values[i] * 0;
      bins[i] = (int) (place < NOT_FINITE ? place : NOT_FINITE);
    }
}

static void
count_run (Scalar scalar, const guint8 *from, gsize stride, gsize count, gpointer data)
{
  Tally *tally = data;
  double values[WIDEN_BLOCK] __attribute__ ((aligned (32)));
  int bins[WIDEN_BLOCK];
  gsize even = count - count % TALLIES;

  widen (scalar, from, stride, count, values);
  find_bins (tally->binning, values, count, bins);
  for (gsize i = 0; i < even; i += TALLIES)
#pragma GCC unroll 4
    for (int t = 0; t < TALLIES; t++)
      tally->counts[t][bins[i + t]]++;
  for (gsize i = even; i < count; i++)
    tally->counts[0][bins[i]]++;
}

static void
count_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;

  widen_for_each_run (job->array, start, end, count_run, &job->parts[part]);
}

static Binning
choose_bins (Histogram *self, const Statistics *statistics, guint max_bins)
{
  double min = statistics->min, max = statistics->max;

  self->low = min;
  self->is_whole = statistics->is_whole && MAX (-min, max) < MAX_EXACT;
  if (self->is_whole)
    {
      self->width = ceil ((max - min + 1) / max_bins);
      self->n_bins = ceil ((max - min + 1) / self->width);
      self->high = min + self->n_bins * self->width;
      return (Binning){ 1, min - 0.5, 1 / self->width, self->n_bins - 1 };
    }

  /* The span of two doubles may be more than a double holds, or too little to divide by. */
  double prescale = max - min > 1 ? 0.5 : max - min < 0x1p-900 ? 0x1p200 : 1;
  double span = max * prescale - min * prescale;

  self->n_bins = min < max ? max_bins : 1;
  self->high = max;
  self->width = min < max ? span / self->n_bins / prescale : 0;
  return (Binning){ prescale, min * prescale, self->n_bins / span, self->n_bins - 1 };
}

void
histogram_compute (const Array *array, const Statistics *statistics, guint max_bins, Histogram *histogram)
{
  g_return_if_fail (max_bins >= 1 && max_bins <= HISTOGRAM_MAX_BINS);

  *histogram = (Histogram){ 0 };
  if (statistics->n_finite == 0)
    return;

  Binning binning = choose_bins (histogram, statistics, max_bins);
  if (histogram->n_bins == 1)
    {
      histogram->counts[0] = statistics->n_finite;
      return;
    }

  g_autofree Job *job = g_new0 (Job, 1);
  job->array = array;
  for (guint part = 0; part < PARALLEL_MAX_PARTS; part++)
    job->parts[part].binning = binning;

  guint n_parts = parallel_for (array->count, array->type->size, count_part, job);
  for (guint part = 0; part < n_parts; part++)
    for (guint t = 0; t < TALLIES; t++)
      for (guint bin = 0; bin < histogram->n_bins; bin++)
        histogram->counts[bin] += job->parts[part].counts[t][bin];
}

double
histogram_get_edge (const Histogram *self, guint bin)
{
  return bin < self->n_bins ? (double) (self->low + ((long double) self->high - self->low) * bin / self->n_bins)
                            : self->high;
}

gsize
histogram_get_peak (const Histogram *self)
{
  gsize peak = 0;

  for (guint bin = 0; bin < self->n_bins; bin++)
    peak = MAX (peak, self->counts[bin]);
  return peak;
}

/* With enough digits to tell an edge from the next. */
static char *
format_edge (const Histogram *self, double edge, char text[G_ASCII_DTOSTR_BUF_SIZE])
{
  double digits = self->width > 0 ? log10 (MAX (-self->low, self->high) / self->width) + 4 : 7;
  char format[8];

  g_snprintf (format, sizeof format, "%%.%dg", self->is_whole ? 17 : (int) CLAMP (digits, 4, 17));
  return g_ascii_formatd (text, G_ASCII_DTOSTR_BUF_SIZE, format, edge);
}

char *
histogram_name_bin (const Histogram *self, guint bin)
{
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];

  format_edge (self, histogram_get_edge (self, bin), from);
  format_edge (self, histogram_get_edge (self, bin + 1) - self->is_whole, to);
  if (g_str_equal (from, to))
    return g_strdup (from);
  return g_strdup_printf ("[%s, %s%c", from, to, self->is_whole || bin + 1 == self->n_bins ? ']' : ')');
}

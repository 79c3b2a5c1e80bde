#include "array/cancellation.h"

#include <float.h>
#include <math.h>

#include "array/scalar-private.h"
#include "base/parallel.h"

/* A binade is the magnitudes that share an exponent as doubles. The last is that of NaN and the infinities. */
#define N_BINADES 2047
#define EXPONENT_BIAS 1023

/* Small values may be so many times as frequent as chance would have them: the first for one value, the second for
 * very many. */
#define MOST_SLACK 64.0
#define LEAST_SLACK 3.0

/* Nothing further up is related: there would have to be 2^MAX_REACH values. */
#define MAX_REACH 48

/* So few values so close to zero, among values of both signs, are zeros with rounding on them. The spectrum of a real
 * signal has such. */
#define MAX_STRAYS 4
#define MAX_STRAY_SIZE 1e-3

/* So many neighbours make a straight line, where no step is off by more than this share. */
#define LINE_LENGTH 5
#define LINE_BEND 0.125

typedef struct
{
  gsize count, n_negative, n_fractional;
} Binade;

struct Cancellation
{
  const Array *expected;
  const guint8 *values;
  Scalar scalar;
  double share;
  double zero_allowance, stray_allowance;
  double allowances[N_BINADES]; /* the difference that a value of each binade may have */
};

typedef struct
{
  const Cancellation *self;
  Binade *parts[PARALLEL_MAX_PARTS];
} Job;

static guint
get_binade (double value)
{
  return UNALIGNED (guint64, &value) >> 52 & N_BINADES;
}

static double
load (const Cancellation *self, gsize index)
{
  return scalar_load_double (self->scalar, self->values + index * self->expected->type->size);
}

static void
count_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  Binade *binades = job->parts[part] = g_new0 (Binade, N_BINADES + 1);
  for (gsize i = start; i < end; i++)
    {
      double value = load (job->self, i);
      binades[get_binade (value)].count += value != 0;
      binades[get_binade (value)].n_negative += value < 0;
      binades[get_binade (value)].n_fractional += fabs (value) < 0x1p53 && value != (double) (gint64) value;
    }
}

static Binade *
count_binades (const Cancellation *self)
{
  Job job = { self };
  guint n_parts = parallel_for (self->expected->count, self->expected->type->size, count_part, &job);
  for (guint part = 1; part < n_parts; part++)
    {
      for (guint i = 0; i < N_BINADES; i++)
        {
          job.parts[0][i].count += job.parts[part][i].count;
          job.parts[0][i].n_negative += job.parts[part][i].n_negative;
          job.parts[0][i].n_fractional += job.parts[part][i].n_fractional;
        }
      g_free (job.parts[part]);
    }
  return job.parts[0];
}

/* The scale of a value in the binade @own, which is one of @n_small up to there. */
static double
find_scale (const Binade *binades, guint own, double n_small, double most_slack)
{
  double count = n_small, squares = 0, density = 0, trust = 1, scale = 0;

  for (guint up = 0; up < MAX_REACH && own + up < N_BINADES; up++)
    {
      double size = ldexp (1, (int) up), n_here = (double) binades[own + up].count;

      /* Trust fades where there are fewer values than the density further down calls for. */
      if (up > 0)
        {
          double met = MIN (1, count / (density * size / 2));
          trust *= met;
          density *= met;
          count += n_here;
        }
      double slack = MIN (most_slack, LEAST_SLACK + (MOST_SLACK - LEAST_SLACK) / count);
      density = MAX (density, count / size / slack);
      squares += n_here * 2 * size * size;
      scale = MAX (scale, sqrt (squares / count) * pow (trust, 3));
    }
  return ldexp (scale, (int) own - EXPONENT_BIAS);
}

/* Below the least normal value, a curve loses its digits, and a device may flush floats to zero. */
static void
allow_underflow (Cancellation *self, const Binade *binades)
{
  double least = self->scalar == SCALAR_HALF ? 0x1p-14 : self->scalar == SCALAR_FLOAT ? FLT_MIN : DBL_MIN;
  double allowance = self->scalar == SCALAR_FLOAT ? least : least * self->share;
  gboolean comes_near = FALSE;
  for (guint up = 0; up < 16; up++)
    comes_near |= binades[get_binade (least) + up].count > 0;
  if (!comes_near)
    return;

  self->zero_allowance = MAX (self->zero_allowance, allowance);
  for (guint i = 0; i < get_binade (least); i++)
    self->allowances[i] = MAX (self->allowances[i], allowance);
}

Cancellation *
cancellation_new (const Array *expected, guint component, double share)
{
  Cancellation *self = g_new0 (Cancellation, 1);
  self->expected = expected;
  self->values = array_get_component (expected, 0, component);
  self->scalar = expected->type->components[component].scalar;
  self->share = share;

  g_autofree Binade *binades = count_binades (self);
  guint lowest = N_BINADES, highest = 0, n_used = 0, n_mixed = 0;
  gsize n_all = 0, n_negative = 0, n_fractional = 0;
  for (guint i = 0; i < N_BINADES; i++)
    if (binades[i].count > 0)
      {
        lowest = MIN (lowest, i);
        highest = i;
        n_used++;
        n_mixed += binades[i].n_negative > 0 && binades[i].n_negative < binades[i].count;
        n_all += binades[i].count;
        n_negative += binades[i].n_negative;
        n_fractional += binades[i].n_fractional;
      }

  /* Sums that cancel have both signs, unless the negative ones were cut off at zero. And whole numbers that the type
   * holds exactly were not rounded. */
  gboolean has_both_signs = n_negative > 0 && n_negative < n_all;
  gboolean is_cut_off = expected->count - n_all >= MAX (expected->count / 8, 2);
  gboolean is_exact = n_fractional == 0 && highest <= EXPONENT_BIAS + scalar_infos[self->scalar].fraction_bits;
  gboolean may_cancel = (has_both_signs || is_cut_off) && !is_exact;

  /* Values of one sign or a few sizes get less benefit of the doubt. */
  double most_slack = ldexp (has_both_signs ? 2 : 0.25, (int) MIN (n_used, 16));
  gsize n_small = 0;
  for (guint i = lowest - MIN (lowest, MAX_REACH); i <= highest; i++)
    {
      gboolean were_strays = n_small <= MAX_STRAYS;
      n_small += binades[i].count;
      self->allowances[i] = share
                            * (may_cancel ? find_scale (binades, i, (double) MAX (n_small, 1), most_slack)
                                          : ldexp (1, (int) i - EXPONENT_BIAS));
      if (were_strays && n_small > MAX_STRAYS && n_mixed > 2)
        self->stray_allowance = MIN (self->allowances[i], MAX_STRAY_SIZE);
    }

  /* Zero has no size of its own. It borrows that of the smallest values, but not a large one: they may be markers. */
  self->zero_allowance = n_all > 0 ? MIN (self->allowances[lowest], share) : 0;
  allow_underflow (self, binades);
  return self;
}

/* The step between the values from @start on, if they make a straight line; or else 0. */
static double
find_slope (const Cancellation *self, gsize start, gsize stride)
{
  double slope = (load (self, start + (LINE_LENGTH - 1) * stride) - load (self, start)) / (LINE_LENGTH - 1);
  for (gsize i = start; i < start + (LINE_LENGTH - 1) * stride; i += stride)
    if (!(fabs (load (self, i + stride) - load (self, i) - slope) <= fabs (slope) * LINE_BEND))
      return 0;
  return isfinite (slope) ? fabs (slope) : 0;
}

/* Where a smooth curve passes through zero, the value is judged as its neighbours are. */
static gboolean
is_zero_crossing (const Cancellation *self, gsize index, gsize stride, double distance)
{
  for (gsize back = 0; back < LINE_LENGTH && back * stride <= index; back++)
    {
      gsize start = index - back * stride;
      double slope = start + (LINE_LENGTH - 1) * stride < self->expected->count ? find_slope (self, start, stride) : 0;
      if (fabs (load (self, index)) < slope && distance <= self->allowances[get_binade (slope)])
        return TRUE;
    }
  return FALSE;
}

gboolean
cancellation_explains (const Cancellation *self, gsize index, double actual)
{
  const Shape *shape = &self->expected->shape;
  double wanted = load (self, index), distance = fabs (actual - wanted);

  return distance <= self->allowances[get_binade (wanted == 0 ? actual : wanted)]
         || (wanted == 0 && distance <= self->zero_allowance) || MAX (fabs (wanted), distance) <= self->stray_allowance
         || is_zero_crossing (self, index, 1, distance)
         || (shape->rank > 1 && is_zero_crossing (self, index, shape->sizes[shape->rank - 1], distance));
}

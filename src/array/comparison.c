#include "array/comparison.h"

#include <glib/gi18n.h>

#include "array/scalar-private.h"
#include "base/fault.h"
#include "base/parallel.h"

/* Kernels write FLT_MAX or 1e30f for "no value". One of them in the scale would let any other value pass. */
#define MARKER_MAGNITUDE 1e30

/* Stretches whose bytes are the same need no closer look. */
#define STRETCH 1024

static const double default_shares[N_SCALARS] = {
  [SCALAR_HALF] = 4e-3, [SCALAR_FLOAT] = 2e-5, [SCALAR_DOUBLE] = 1e-12
};

static const struct
{
  const char *suffix;
  ToleranceKind kind;
  double divisor;
} units[] = {
  { "%", TOLERANCE_RELATIVE, 100 },
  { "ulp", TOLERANCE_ULP, 1 },
  { "ulps", TOLERANCE_ULP, 1 },
  { "", TOLERANCE_ABSOLUTE, 1 },
};

typedef struct
{
  long double sum;
  gsize count;
} Squares;

typedef struct
{
  const ElementType *type;
  const guint8 *actual, *expected;
  Tolerance tolerance;
  guint n_scales;   /* one for each field of a struct; a vector's components share theirs */
  Squares *squares; /* for each part, for each scale */
  double *scales;
  Comparison parts[PARALLEL_MAX_PARTS];
} Job;

gboolean
tolerance_parse (const char *text, Tolerance *tolerance, GError **error)
{
  g_autofree char *number = g_strchomp (g_ascii_strdown (text, -1));
  gsize unit = 0;
  while (!g_str_has_suffix (number, units[unit].suffix))
    unit++;
  number[strlen (number) - strlen (units[unit].suffix)] = '\0';

  double amount;
  if (!scalar_parse (SCALAR_DOUBLE, number, &amount, NULL) || !isfinite (amount) || amount < 0)
    return refuse (
        error, _ ("\"%s\" is not a tolerance. Write an amount of 0 or more, such as 1e-6 (absolute), 0.1%% or 4ulp."),
        text);
  *tolerance = (Tolerance){ units[unit].kind, amount / units[unit].divisor, tolerance->mismatches };
  return TRUE;
}

gboolean
tolerance_parse_mismatches (const char *text, Tolerance *tolerance, GError **error)
{
  Tolerance share = { 0 };
  if (!tolerance_parse (text, &share, NULL) || (share.kind != TOLERANCE_RELATIVE && share.amount > 0)
      || share.amount >= 1)
    return refuse (error, _ ("\"%s\" is not a share of mismatches. Write a percentage below 100, such as 0.5%%."),
                   text);
  tolerance->mismatches = share.amount;
  return TRUE;
}

static void
add_squares (guint part, gsize start, gsize end, gpointer data)
{
  const Job *job = data;
  const ElementType *type = job->type;

  for (gsize stretch = start; stretch < end; stretch += STRETCH)
    for (guint c = 0; c < type->n_components; c++)
      {
        const Component *component = &type->components[c];
        Squares *total = &job->squares[part * job->n_scales + c % job->n_scales], squares = *total;
        for (gsize i = stretch; i < MIN (stretch + STRETCH, end); i++)
          {
            double value = scalar_load_double (component->scalar, job->expected + i * type->size + component->offset);
            if (fabs (value) < MARKER_MAGNITUDE)
              squares = (Squares){ squares.sum + (long double) value * value, squares.count + 1 };
          }
        *total = squares;
      }
}

static void
measure_scales (Job *job, gsize count)
{
  g_autofree Squares *squares = job->squares = g_new0 (Squares, (gsize) PARALLEL_MAX_PARTS * job->n_scales);
  guint n_parts = parallel_for (count, job->type->size, add_squares, job);

  for (guint i = 0; i < job->n_scales; i++)
    {
      Squares total = { 0 };
      for (guint part = 0; part < n_parts; part++)
        {
          total.sum += squares[part * job->n_scales + i].sum;
          total.count += squares[part * job->n_scales + i].count;
        }
      job->scales[i] = total.count > 0 ? (double) sqrtl (total.sum / total.count) : 0;
    }
}

/* The value's place among all those of its type. Both zeros of a float have the same. */
static Whole
get_rank (Scalar scalar, gconstpointer value)
{
  if (!scalar_is_float (scalar))
    return scalar_load_whole (scalar, value);

  guint64 bits = scalar_load_bits (scalar, value), sign = G_GUINT64_CONSTANT (1) << (8 * scalar_get_size (scalar) - 1);
  return bits & sign ? -(Whole) (bits ^ sign) : (Whole) bits;
}

static gboolean
is_close (const Tolerance *tolerance, Scalar scalar, double scale, gconstpointer actual, gconstpointer expected)
{
  double got = scalar_load_double (scalar, actual), wanted = scalar_load_double (scalar, expected);
  if (!isfinite (got) || !isfinite (wanted))
    return got == wanted || (isnan (got) && isnan (wanted));

  double distance = fabs (got - wanted);
  if (tolerance->kind == TOLERANCE_ULP || scalar_infos[scalar].fraction_bits == 0)
    {
      Whole steps = get_rank (scalar, actual) - get_rank (scalar, expected);
      distance = (double) (guint64) ABS (steps);
    }

  if (tolerance->kind == TOLERANCE_DEFAULT)
    return distance <= default_shares[scalar] * MAX (fabs (wanted), scale);
  return distance <= tolerance->amount * (tolerance->kind == TOLERANCE_RELATIVE ? fabs (wanted) : 1);
}

static gboolean
is_close_element (const Job *job, gsize index)
{
  for (guint c = 0; c < job->type->n_components; c++)
    {
      const Component *component = &job->type->components[c];
      gsize offset = index * job->type->size + component->offset;
      if (!is_close (&job->tolerance, component->scalar, job->scales[job->type->is_struct ? c : 0],
                     job->actual + offset, job->expected + offset))
        return FALSE;
    }
  return TRUE;
}

static void
compare_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  gsize size = job->type->size;
  Comparison found = { 0 };

  for (gsize stretch = start; stretch < end; stretch += STRETCH)
    {
      gsize count = MIN (STRETCH, end - stretch);
      if (memcmp (job->actual + stretch * size, job->expected + stretch * size, count * size) == 0)
        continue;
      for (gsize i = stretch; i < stretch + count; i++)
        if (!is_close_element (job, i) && found.n_different++ == 0)
          found.first = i;
    }
  job->parts[part] = found;
}

static Comparison
compare (Job *job, gsize count)
{
  Comparison total = { 0 };
  for (guint part = parallel_for (count, job->type->size, compare_part, job); part-- > 0;)
    if (job->parts[part].n_different > 0)
      total = (Comparison){ total.n_different + job->parts[part].n_different, job->parts[part].first };
  return total;
}

void
comparison_compute (const Array *actual, const Array *expected, const Tolerance *tolerance, Comparison *comparison)
{
  g_assert (actual->type == expected->type && actual->count == expected->count);

  const ElementType *type = actual->type;
  Job job = { type, g_bytes_get_data (actual->bytes, NULL), g_bytes_get_data (expected->bytes, NULL), *tolerance,
              type->is_struct ? type->n_components : 1 };
  g_autofree double *scales = job.scales = g_new0 (double, job.n_scales);

  /* A scale only ever lets more pass, so it is measured only once something has failed without it. */
  *comparison = compare (&job, actual->count);
  if (comparison->n_different > 0 && tolerance->kind == TOLERANCE_DEFAULT)
    {
      measure_scales (&job, actual->count);
      *comparison = compare (&job, actual->count);
    }

  /* 29% of 100 is 29, though the product of the doubles is a little less. */
  comparison->passes = comparison->n_different <= tolerance->mismatches * actual->count * (1 + 1e-12);
}

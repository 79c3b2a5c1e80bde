#include "array/comparison.h"

#include <float.h>
#include <glib/gi18n.h>

#include "array/cancellation.h"
#include "array/scalar-private.h"
#include "array/widen.h"
#include "base/fault.h"
#include "base/parallel.h"

/* Kernels write FLT_MAX or 1e30f for "no value". One of them in the scale would let any other value pass. */
#define MARKER_MAGNITUDE 1e30

#define RMS_NAME "rms"

/* Long sums and fast math may be off by so many times the default share, but not by more than this share. */
#define PLAUSIBLE_FACTOR 100
#define PLAUSIBLE_SHARE 0.02

/* Stretches whose bytes are the same need no closer look. */
#define STRETCH 1024

/* Values are screened this many at a time, with vector instructions. */
#define BLOCK 128
#define LANES 16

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

/* A value passes if it is within @steps, and within @distance or @share of the expected one. */
typedef struct
{
  double steps, distance, share;
} Limits;

typedef struct
{
  Comparison found;
  gsize last; /* the index of the last element outside the tolerance */
} Part;

typedef struct
{
  const ElementType *type;
  const guint8 *actual, *expected;
  Tolerance tolerance;
  guint n_scales;   /* one for each field of a struct; a vector's components share theirs */
  Squares *squares; /* for each part, for each scale */
  double *scales;
  Cancellation **cancellations; /* for each component; NULL for an integer */
  gsize start;                  /* of the elements that are being compared */
  Part parts[PARALLEL_MAX_PARTS];
} Job;

gboolean
tolerance_parse (const char *text, Tolerance *tolerance, GError **error)
{
  g_autofree char *number = g_strchomp (g_ascii_strdown (text, -1));
  if (g_str_equal (g_strchug (number), RMS_NAME))
    {
      *tolerance = (Tolerance){ TOLERANCE_RMS, 0, tolerance->mismatches };
      return TRUE;
    }

  gsize unit = 0;
  while (!g_str_has_suffix (number, units[unit].suffix))
    unit++;
  number[strlen (number) - strlen (units[unit].suffix)] = '\0';

  double amount;
  if (!scalar_parse (SCALAR_DOUBLE, number, &amount, NULL) || !isfinite (amount) || amount < 0)
    return refuse (error,
                   _ ("\"%s\" is not a tolerance. Write rms, or an amount of 0 or more, such as 1e-6 (absolute), "
                      "0.1%% or 4ulp."),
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

static Limits
get_limits (const Job *job, guint component)
{
  double amount = job->tolerance.amount, share = default_shares[job->type->components[component].scalar];
  switch (job->tolerance.kind)
    {
    case TOLERANCE_ABSOLUTE:
      return (Limits){ INFINITY, amount, 0 };
    case TOLERANCE_RELATIVE:
      return (Limits){ INFINITY, 0, amount };
    case TOLERANCE_ULP:
      return (Limits){ amount, INFINITY, 0 };
    default:
      return (Limits){ INFINITY, share * job->scales[job->type->is_struct ? component : 0], share };
    }
}

/* Of STRETCH floats. */
VECTORISED static void
add_float_squares (const guint8 *values, Squares *total)
{
  double sums[LANES] = { 0 };
  float kept[STRETCH];
  guint count = 0;

  for (gsize i = 0; i < STRETCH; i++)
    {
      float value = UNALIGNED (float, values + i * sizeof (float));
      gboolean counts = fabsf (value) < (float) MARKER_MAGNITUDE;
      kept[i] = counts ? value : 0;
      count += counts;
    }
  for (gsize i = 0; i < STRETCH; i += LANES)
    for (gsize lane = 0; lane < LANES; lane++)
      sums[lane] += (double) kept[i + lane] * kept[i + lane];

  for (gsize lane = 0; lane < LANES; lane++)
    total->sum += sums[lane];
  total->count += count;
}

static void
add_squares (guint part, gsize start, gsize end, gpointer data)
{
  const Job *job = data;
  const ElementType *type = job->type;

  if (element_type_is_packed (type) && type->components[0].scalar == SCALAR_FLOAT)
    {
      Squares squares = { 0 };
      for (gsize step = STRETCH / type->n_components; start + step <= end; start += step)
        add_float_squares (job->expected + start * type->size, &squares);
      job->squares[part] = squares;
    }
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
static Int128
get_rank (Scalar scalar, gconstpointer value)
{
  if (!scalar_is_float (scalar))
    return scalar_load_integer (scalar, value);

  guint64 bits = scalar_load_bits (scalar, value), sign = G_GUINT64_CONSTANT (1) << (8 * scalar_get_size (scalar) - 1);
  return bits & sign ? -(Int128) (bits ^ sign) : (Int128) bits;
}

static void
keep_largest (Deviation *record, double amount, gsize index)
{
  if (amount > record->amount)
    *record = (Deviation){ amount, index };
}

/* Says whether the value is within the tolerance, and keeps the records in @found. */
static gboolean
judge_value (const Job *job, gsize index, guint c, Comparison *found)
{
  Scalar scalar = job->type->components[c].scalar;
  gsize offset = index * job->type->size + job->type->components[c].offset;
  gconstpointer actual = job->actual + offset, expected = job->expected + offset;
  if (scalar_load_bits (scalar, actual) == scalar_load_bits (scalar, expected))
    return TRUE;

  double got = scalar_load_double (scalar, actual), wanted = scalar_load_double (scalar, expected);
  if (isnan (got) && isnan (wanted))
    return TRUE;

  gboolean finite = isfinite (got) && isfinite (wanted);
  Int128 ranks = get_rank (scalar, actual) - get_rank (scalar, expected);
  double steps = finite ? (double) (guint64) ABS (ranks) : INFINITY;
  double distance = finite && scalar_infos[scalar].fraction_bits > 0 ? fabs (got - wanted) : steps;
  keep_largest (&found->absolute, distance, index);
  keep_largest (&found->ulp, steps, index);
  if (distance > 0)
    keep_largest (&found->relative, finite ? distance / fabs (wanted) : INFINITY, index);

  Limits limits = get_limits (job, c);
  return finite && steps <= limits.steps && (distance <= limits.distance || distance <= limits.share * fabs (wanted));
}

static void
add_different (Part *part, gsize index)
{
  if (part->found.n_different++ == 0)
    part->found.first = index;
  part->last = index;
}

static void
judge_elements (const Job *job, gsize start, gsize end, Part *part)
{
  for (gsize i = start; i < end; i++)
    {
      gboolean close = TRUE;
      for (guint c = 0; c < job->type->n_components; c++)
        close &= judge_value (job, i, c, &part->found);
      if (!close)
        add_different (part, i);
    }
}

/* Whether BLOCK values are all within @limits and break no record, as nearly all do that differ only by rounding. */
ALWAYS_INLINE gboolean
are_within_limits (Scalar scalar, const guint8 *actual, const guint8 *expected, const Limits *limits,
                   const Comparison *found)
{
  /* The margin keeps a tie with the record from looking new once it has been divided and multiplied again. */
  double most = MIN (found->absolute.amount, DBL_MAX), most_share = found->relative.amount * (1 + 4 * DBL_EPSILON);
  double allowed = limits->distance, share = limits->share;
  gsize width = scalar_infos[scalar].size;
  guint32 most_steps = (guint32) MIN (MIN (limits->steps, found->ulp.amount), G_MAXUINT32), wide = 0;
  guint64 most_long_steps = (guint64) MIN (MIN (limits->steps, found->ulp.amount), 0x1p63);
  gint64 far = 0;

  for (gsize i = 0; i < BLOCK * width; i += width)
    {
      double wanted = scalar_load_double (scalar, expected + i), size = fabs (wanted);
      double distance = fabs (scalar_load_double (scalar, actual + i) - wanted);
      double bound = MAX (allowed, share * size);
      bound = MIN (bound, most);
      bound = MIN (most_share * size, bound);
      far |= distance <= (scalar == SCALAR_UCHAR ? MIN (bound, most_steps) : bound) ? 0 : -1;
    }
  for (gsize i = 0; scalar == SCALAR_FLOAT && i < BLOCK * width; i += width)
    {
      gint32 a = UNALIGNED (gint32, actual + i), b = UNALIGNED (gint32, expected + i);
      a = a < 0 ? G_MININT32 - a : a;
      b = b < 0 ? G_MININT32 - b : b;
      wide |= (guint32) MAX (a, b) - (guint32) MIN (a, b) > most_steps;
    }
  for (gsize i = 0; scalar == SCALAR_DOUBLE && i < BLOCK * width; i += width)
    {
      gint64 a = UNALIGNED (gint64, actual + i), b = UNALIGNED (gint64, expected + i);
      a = a < 0 ? G_MININT64 - a : a;
      b = b < 0 ? G_MININT64 - b : b;
      far |= (guint64) MAX (a, b) - (guint64) MIN (a, b) > most_long_steps ? -1 : 0;
    }
  return !far && !wide;
}

/* Bytes are there for pictures that are off by one. */
VECTORISED static gboolean
screen (Scalar scalar, const guint8 *actual, const guint8 *expected, const Limits *limits, const Comparison *found)
{
  switch (scalar)
    {
    case SCALAR_FLOAT:
      return are_within_limits (SCALAR_FLOAT, actual, expected, limits, found);
    case SCALAR_DOUBLE:
      return are_within_limits (SCALAR_DOUBLE, actual, expected, limits, found);
    case SCALAR_UCHAR:
      return are_within_limits (SCALAR_UCHAR, actual, expected, limits, found);
    default:
      return FALSE;
    }
}

/* Of a block that failed the screen. Where sums cancel, most do, yet break no record and need only be counted. */
static void
judge_block (const Job *job, gsize start, const Limits *limits, Part *part)
{
  const guint8 *actual = job->actual + start * job->type->size, *expected = job->expected + start * job->type->size;
  Scalar scalar = job->type->components[0].scalar;
  guint width = job->type->n_components;
  if (isfinite (limits->steps) || !screen (scalar, actual, expected, &(Limits){ INFINITY, DBL_MAX }, &part->found))
    {
      judge_elements (job, start, start + BLOCK / width, part);
      return;
    }

  for (gsize i = 0, size = scalar_infos[scalar].size; i < BLOCK; i++)
    {
      double wanted = scalar_load_double (scalar, expected + i * size);
      if (fabs (scalar_load_double (scalar, actual + i * size) - wanted)
          <= MAX (limits->distance, limits->share * fabs (wanted)))
        continue;
      add_different (part, start + i / width);
      i += width - 1 - i % width;
    }
}

static void
compare_stretch (const Job *job, gsize start, gsize end, Part *part)
{
  gsize size = job->type->size;
  Scalar scalar = job->type->components[0].scalar;
  if (element_type_is_packed (job->type))
    {
      Limits limits = get_limits (job, 0);
      for (gsize step = BLOCK / job->type->n_components; start + step <= end; start += step)
        if (!screen (scalar, job->actual + start * size, job->expected + start * size, &limits, &part->found))
          judge_block (job, start, &limits, part);
    }
  judge_elements (job, start, end, part);
}

static void
compare_part (guint number, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  gsize size = job->type->size;
  Part part = { 0 };

  for (gsize stretch = job->start + start; stretch < job->start + end; stretch += STRETCH)
    {
      gsize count = MIN (STRETCH, job->start + end - stretch);
      if (memcmp (job->actual + stretch * size, job->expected + stretch * size, count * size) != 0)
        compare_stretch (job, stretch, stretch + count, &part);
    }
  job->parts[number] = part;
}

static Part
compare (Job *job, ParallelFunc func, gsize start, gsize end)
{
  job->start = start;
  guint n_parts = parallel_for (end - start, job->type->size, func, job);
  Part total = { 0 };

  for (const Part *part = job->parts; part < job->parts + n_parts; part++)
    {
      keep_largest (&total.found.absolute, part->found.absolute.amount, part->found.absolute.index);
      keep_largest (&total.found.relative, part->found.relative.amount, part->found.relative.index);
      keep_largest (&total.found.ulp, part->found.ulp.amount, part->found.ulp.index);
      if (total.found.n_different == 0)
        total.found.first = part->found.first;
      total.found.n_different += part->found.n_different;
      total.last = MAX (total.last, part->last);
    }
  return total;
}

static gboolean
is_explained (const Job *job, gsize index, guint c)
{
  Scalar scalar = job->type->components[c].scalar;
  gsize offset = index * job->type->size + job->type->components[c].offset;
  if (scalar_load_bits (scalar, job->actual + offset) == scalar_load_bits (scalar, job->expected + offset))
    return TRUE;
  if (job->cancellations[c] == NULL)
    return FALSE;

  double got = scalar_load_double (scalar, job->actual + offset);
  double wanted = scalar_load_double (scalar, job->expected + offset), distance = fabs (got - wanted);
  if (!isfinite (distance))
    return isnan (got) && isnan (wanted);
  return distance <= default_shares[scalar] * fabs (wanted)
         || (distance <= get_limits (job, c).distance && cancellation_explains (job->cancellations[c], index, got));
}

static void
explain_part (guint number, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  Part part = { 0 };

  for (gsize i = job->start + start; i < job->start + end; i++)
    {
      guint c = 0;
      while (c < job->type->n_components && is_explained (job, i, c))
        c++;
      if (c < job->type->n_components)
        add_different (&part, i);
    }
  job->parts[number] = part;
}

/* Compares once more, and lets the scales excuse only what cancellation explains. */
static Part
compare_strictly (Job *job, const Array *expected, gsize start, gsize end)
{
  const ElementType *type = job->type;
  g_autoptr (GPtrArray) cancellations = g_ptr_array_new_with_free_func (g_free);
  for (guint c = 0; c < type->n_components; c++)
    {
      double share = default_shares[type->components[c].scalar];
      g_ptr_array_add (cancellations, share > 0 ? cancellation_new (expected, c, share) : NULL);
    }
  job->cancellations = (Cancellation **) cancellations->pdata;
  return compare (job, explain_part, start, end);
}

/* The next of 1, 2, 5, 10 and so on above @amount. */
static void
write_rounded_up (double amount, const char *unit, Comparison *comparison)
{
  double power = pow (10, floor (log10 (amount))), digit = amount * 1.001 / power;
  g_ascii_formatd (comparison->would_pass, sizeof comparison->would_pass, "%g",
                   power
                       * (digit < 2    ? 2
                          : digit < 5  ? 5
                          : digit < 10 ? 10
                                       : 20));
  g_strlcat (comparison->would_pass, unit, sizeof comparison->would_pass);
}

static void
suggest (const Job *job, gboolean rms_passes, Comparison *comparison)
{
  double share = job->type->is_struct ? 0 : default_shares[job->type->components[0].scalar];
  double plausible = MIN (share * PLAUSIBLE_FACTOR, PLAUSIBLE_SHARE);

  if (comparison->relative.amount <= plausible)
    write_rounded_up (comparison->relative.amount * 100, "%", comparison);
  else if (rms_passes)
    strcpy (comparison->would_pass, RMS_NAME);
  else if (comparison->absolute.amount <= plausible * job->scales[0])
    write_rounded_up (comparison->absolute.amount, "", comparison);
}

void
comparison_compute (const Array *actual, const Array *expected, const Tolerance *tolerance, Comparison *comparison)
{
  g_assert (actual->type == expected->type && actual->count == expected->count);

  const ElementType *type = actual->type;
  Job job = { type, g_bytes_get_data (actual->bytes, NULL), g_bytes_get_data (expected->bytes, NULL), *tolerance,
              type->is_struct ? type->n_components : 1 };
  g_autofree double *scales = job.scales = g_new0 (double, job.n_scales);

  /* 29% of 100 is 29, though the product of the doubles is a little less. */
  double n_allowed = tolerance->mismatches * actual->count * (1 + 1e-12);
  gboolean is_default = tolerance->kind == TOLERANCE_DEFAULT;

  /* A scale only ever lets more pass, so it is measured only once something has failed without it. */
  Part all = compare (&job, compare_part, 0, actual->count);
  *comparison = all.found;
  if (comparison->n_different > 0 && (is_default || tolerance->kind == TOLERANCE_RMS)
      && (type->is_struct || scalar_is_float (type->components[0].scalar)))
    {
      measure_scales (&job, actual->count);
      Part again = compare (&job, compare_part, all.found.first, all.last + 1);
      gboolean rms_passes = again.found.n_different <= n_allowed;
      if (is_default && again.found.n_different < all.found.n_different)
        again = compare_strictly (&job, expected, all.found.first, all.last + 1);
      comparison->n_different = again.found.n_different;
      comparison->first = again.found.first;
      if (is_default && comparison->n_different > n_allowed)
        suggest (&job, rms_passes, comparison);
    }
  comparison->passes = comparison->n_different <= n_allowed;
}

/* Values are taken a block at a time: widened to doubles, summarised while they are in the nearest cache, and merged
 * into totals in long double, which holds any 64-bit integer and the square of any double. */

#include "array/statistics.h"

#include "array/scalar-private.h"
#include "array/widen.h"
#include "base/parallel.h"

typedef struct
{
  long double value;
  Scalar scalar;
} Extreme;

typedef struct
{
  gsize n_finite, n_nan, n_inf;
  Extreme min, max;
  long double sum;
  long double squares; /* of the distances from the mean */
  Int128 whole_sum;    /* of the integers alone */
} Summary;

typedef struct
{
  const Array *array;
  Summary parts[PARALLEL_MAX_PARTS];
} Job;

static void
merge (Summary *self, const Summary *other)
{
  self->n_nan += other->n_nan;
  self->n_inf += other->n_inf;
  if (other->n_finite == 0)
    return;

  if (self->n_finite == 0 || other->min.value < self->min.value)
    self->min = other->min;
  if (self->n_finite == 0 || other->max.value > self->max.value)
    self->max = other->max;
  if (self->n_finite > 0)
    {
      long double n = self->n_finite, m = other->n_finite, gap = other->sum * n - self->sum * m;
      self->squares += gap * gap / (n * m * (n + m));
    }
  self->n_finite += other->n_finite;
  self->sum += other->sum;
  self->squares += other->squares;
  self->whole_sum += other->whole_sum;
}

VECTORISED static double
sum_squares (const double *values, gsize count, double mean)
{
  double squares[WIDEN_LANES] = { 0 }, square = 0;
  gsize even = count - count % WIDEN_LANES;

  for (gsize i = 0; i < even; i += WIDEN_LANES)
    for (int lane = 0; lane < WIDEN_LANES; lane++)
      squares[lane] += (values[i + lane] - mean) * (values[i + lane] - mean);
  for (int lane = 0; lane < WIDEN_LANES; lane++)
    square += squares[lane];
  for (gsize i = even; i < count; i++)
    square += (values[i] - mean) * (values[i] - mean);
  return square;
}

static Summary
summarise (double *values, gsize count)
{
  BlockSummary block = widen_summarise (values, count);
  gsize n_finite = block.n_finite, n_inf = block.n_plus_inf + block.n_minus_inf;
  double squares = sum_squares (values, n_finite, CLAMP (block.sum / MAX (n_finite, 1), block.min, block.max));
  if (isfinite (block.sum) && isfinite (squares))
    return (Summary){ n_finite, block.n_nan, n_inf, { block.min }, { block.max }, block.sum, squares };

  /* A total is too large for a double. */
  Summary summary = { 0, block.n_nan, n_inf };
  for (gsize i = 0; i < n_finite; i++)
    merge (&summary, &(Summary){ .n_finite = 1, .min = { values[i] }, .max = { values[i] }, .sum = values[i] });
  return summary;
}

/* Doubles lose the low bits of 64-bit integers. */
static void
make_exact (Scalar scalar, const guint8 *from, gsize stride, gsize count, Summary *summary)
{
  /* With its sign bit flipped, a signed value orders and adds up as an unsigned one that is 2^63 too large. */
  guint64 bias = scalar == SCALAR_LONG ? G_GUINT64_CONSTANT (1) << 63 : 0, min = G_MAXUINT64, max = 0;
  Int128 sum = 0;

  for (gsize i = 0; i < count; i++)
    {
      guint64 value = UNALIGNED (guint64, from + i * stride) ^ bias;
      min = MIN (min, value);
      max = MAX (max, value);
      sum += value;
    }
  summary->min.value = (long double) min - bias;
  summary->max.value = (long double) max - bias;
  summary->sum = summary->whole_sum = sum - (Int128) count * bias;
}

static void
add_block (Scalar scalar, const guint8 *from, gsize stride, gsize count, gpointer total)
{
  double values[WIDEN_BLOCK] __attribute__ ((aligned (32)));
  widen (scalar, from, stride, count, values);
  Summary block = summarise (values, count);

  if (scalar == SCALAR_LONG || scalar == SCALAR_ULONG)
    make_exact (scalar, from, stride, count, &block);
  else if (!scalar_is_float (scalar))
    block.whole_sum = (gint64) (double) block.sum;
  block.min.scalar = block.max.scalar = scalar;
  merge (total, &block);
}

static void
summarise_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  Summary total = { 0 };

  widen_for_each_run (job->array, start, end, add_block, &total);
  job->parts[part] = total;
}

static Summary
summarise_array (const Array *array)
{
  Job job = { array };
  Summary total = { 0 };

  if (storage_is_zeros (array->bytes))
    return (Summary){ .n_finite = array->count * array->type->n_components };

  guint n_parts = parallel_for (array->count, array->type->size, summarise_part, &job);
  for (guint i = 0; i < n_parts; i++)
    merge (&total, &job.parts[i]);
  return total;
}

static double
report_extreme (const Summary *summary, const Extreme *extreme, char text[SCALAR_TEXT_SIZE])
{
  double value = summary->n_finite > 0 ? (double) extreme->value : NAN;
  guint64 own = 0;

  if (summary->n_finite == 0)
    scalar_format (SCALAR_DOUBLE, &value, text);
  else if (!scalar_is_float (extreme->scalar))
    int128_format ((Int128) extreme->value, text);
  else
    {
      scalar_convert (extreme->scalar, &own, 0, SCALAR_DOUBLE, &value, 0, 1);
      scalar_format (extreme->scalar, &own, text);
    }
  return value;
}

static gboolean
has_floats (const ElementType *type)
{
  for (guint i = 0; i < type->n_components; i++)
    if (scalar_is_float (type->components[i].scalar))
      return TRUE;
  return FALSE;
}

void
statistics_compute (const Array *array, Statistics *statistics)
{
  Summary total = summarise_array (array);
  gboolean is_whole = !has_floats (array->type);
  long double sum = is_whole ? (long double) total.whole_sum : total.sum;

  *statistics = (Statistics){
    .n_finite = total.n_finite,
    .n_nan = total.n_nan,
    .n_inf = total.n_inf,
    .is_whole = is_whole,
    .sum = (double) sum,
    .mean = total.n_finite > 0 ? (double) CLAMP (sum / total.n_finite, total.min.value, total.max.value) : NAN,
    .deviation = total.n_finite > 0 ? (double) sqrtl (total.squares / total.n_finite) : NAN,
  };
  statistics->min = report_extreme (&total, &total.min, statistics->min_text);
  statistics->max = report_extreme (&total, &total.max, statistics->max_text);
  if (statistics->min == statistics->max)
    statistics->deviation = 0;

  if (is_whole)
    int128_format (total.whole_sum, statistics->sum_text);
  else
    scalar_format (SCALAR_DOUBLE, &statistics->sum, statistics->sum_text);
}

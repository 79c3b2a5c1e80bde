#include "array/widen.h"

#include "array/scalar-private.h"

ALWAYS_INLINE void
widen_run (Scalar scalar, const guint8 *from, gsize stride, gsize count, double *restrict to)
{
  /* The same loop twice: the compiler vectorises the one whose stride it knows. */
  if (stride == scalar_infos[scalar].size)
    for (gsize i = 0; i < count; i++)
      to[i] = scalar_load_double (scalar, from + i * scalar_infos[scalar].size);
  else
    for (gsize i = 0; i < count; i++)
      to[i] = scalar_load_double (scalar, from + i * stride);
}

VECTORISED static void
widen_any (Scalar scalar, const guint8 *from, gsize stride, gsize count, double *restrict to)
{
#define WIDEN(SCALAR)                                                                                                  \
  if (scalar == (SCALAR))                                                                                              \
  widen_run (SCALAR, from, stride, count, to)
  FOR_EACH_SCALAR (WIDEN);
}

void
widen (Scalar scalar, const guint8 *from, gsize stride, gsize count, double *restrict to)
{
  widen_any (scalar, from, stride, count, to);
}

/* A value that is not finite spoils the sum, and may spoil the bounds. */
VECTORISED static void
sum_and_bound (const double *values, BlockSummary *self)
{
  double mins[WIDEN_LANES], maxes[WIDEN_LANES], sums[WIDEN_LANES] = { 0 }, min = values[0], max = min, sum = 0;
  gsize count = self->n_finite, even = count - count % WIDEN_LANES;

  for (int lane = 0; lane < WIDEN_LANES; lane++)
    mins[lane] = maxes[lane] = min;
  for (gsize i = 0; i < even; i += WIDEN_LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < WIDEN_LANES; lane++)
      {
        double value = values[i + lane];
        mins[lane] = MIN (mins[lane], value);
        maxes[lane] = MAX (maxes[lane], value);
        sums[lane] += value;
      }

  for (int lane = 0; even > 0 && lane < WIDEN_LANES; lane++)
    min = MIN (min, mins[lane]), max = MAX (max, maxes[lane]), sum += sums[lane];
  for (gsize i = even; i < count; i++)
    min = MIN (min, values[i]), max = MAX (max, values[i]), sum += values[i];
  self->min = min, self->max = max, self->sum = sum;
}

VECTORISED static void
keep_finite (double *values, gsize count, BlockSummary *self)
{
  gsize n_finite = 0, n_nan = 0, n_plus_inf = 0, n_minus_inf = 0;
  for (gsize i = 0; i < count; i++)
    {
      n_nan += isnan (values[i]) != 0;
      n_plus_inf += values[i] == INFINITY;
      n_minus_inf += values[i] == -INFINITY;
    }
#pragma GCC unroll 4
  for (gsize i = 0, end = n_nan < count ? count : 0; i < end; i++)
    {
      /* As isfinite(), but integers are faster here. */
      guint64 bits = UNALIGNED (guint64, &values[n_finite]) = UNALIGNED (guint64, &values[i]);
      n_finite += bits << 1 < G_GUINT64_CONSTANT (0x7ff) << 53;
    }
  *self = (BlockSummary){ n_finite, n_nan, n_plus_inf, n_minus_inf, INFINITY, -INFINITY };
}

BlockSummary
widen_summarise (double *values, gsize count)
{
  BlockSummary summary = { count };
  sum_and_bound (values, &summary);
  if (isfinite (summary.sum))
    return summary;

  keep_finite (values, count, &summary);
  if (summary.n_finite > 0)
    sum_and_bound (values, &summary);
  return summary;
}

void
widen_for_each_run (const Array *array, gsize start, gsize end, RunFunc func, gpointer data)
{
  const guint8 *bytes = g_bytes_get_data (array->bytes, NULL);
  const ElementType *type = array->type;
  Scalar scalar = type->components[0].scalar;

  if (element_type_is_packed (type))
    {
      start *= type->n_components;
      end *= type->n_components;
      type = element_type_get (scalar, 1);
    }

  for (gsize i = start; i < end; i += WIDEN_BLOCK)
    for (guint c = 0; c < type->n_components; c++)
      func (type->components[c].scalar, bytes + i * type->size + type->components[c].offset, type->size,
            MIN (WIDEN_BLOCK, end - i), data);
}

#include "array/search.h"

#include "array/difference.h"
#include "array/scalar-private.h"

/* Elements are ruled out by the block, and only a block with a match is walked in order. */
#define BLOCK 4096

ALWAYS_INLINE gboolean
any_not_finite (Scalar scalar, const guint8 *values, gsize stride, gsize count)
{
  guint n_bits = 8 * scalar_infos[scalar].size;
  guint64 exponent =
      (G_GUINT64_CONSTANT (1) << (n_bits - 1)) - (G_GUINT64_CONSTANT (1) << scalar_infos[scalar].fraction_bits);
  gboolean found = FALSE;

  for (gsize i = 0; i < count; i++)
    found |= (scalar_load_bits (scalar, values + i * stride) & exponent) == exponent;
  return found;
}

static gboolean
block_has_match (const Array *array, const Array *other, gsize start, gsize end)
{
  if (other)
    return difference_find (array, other, start, end) < end;

  for (guint i = 0; i < array->type->n_components; i++)
    {
      Scalar scalar = array->type->components[i].scalar;
      const guint8 *values = array_get_component (array, start, i);

      /* The commonest type gets a loop of its own. */
      if (scalar == SCALAR_FLOAT
              ? any_not_finite (SCALAR_FLOAT, values, array->type->size, end - start)
              : scalar_is_float (scalar) && any_not_finite (scalar, values, array->type->size, end - start))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_match (const Array *array, const Array *other, gsize position)
{
  gsize index = position / array->type->n_components;
  guint component = position % array->type->n_components;

  return other ? difference_is_at (array, other, index, component)
               : !isfinite (array_get_double (array, index, component));
}

gboolean
array_search (const Array *array, const Array *other, gboolean backwards, gsize *position, GCancellable *cancellable)
{
  gsize width = array->type->n_components, total = array->count * width;
  gsize at = *position;

  for (gsize seen = 0; seen < total && !g_cancellable_is_cancelled (cancellable);)
    {
      gsize next = (backwards ? at + total - 1 : at + 1) % total;
      gsize start = next / width / BLOCK * BLOCK, end = MIN (array->count, start + BLOCK);
      gsize n_left = backwards ? next - start * width + 1 : end * width - next;
      gboolean has_match = block_has_match (array, other, start, end);

      for (gsize step = 0; has_match && step < n_left; step++)
        if (is_match (array, other, backwards ? next - step : next + step))
          {
            *position = backwards ? next - step : next + step;
            return TRUE;
          }
      at = backwards ? start * width : end * width - 1;
      seen += n_left;
    }
  return FALSE;
}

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

void
widen_for_each_run (const Array *array, gsize start, gsize end, RunFunc func, gpointer data)
{
  const guint8 *bytes = g_bytes_get_data (array->bytes, NULL);
  const ElementType *type = array->type;
  Scalar scalar = type->components[0].scalar;

  /* A vector with no padding is a run of scalars. */
  if (!type->is_struct && type->size == type->n_components * scalar_get_size (scalar))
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

#include "array/difference.h"

#include <glib/gi18n.h>

#include "array/scalar-private.h"
#include "base/fault.h"
#include "base/parallel.h"

/* Equal stretches of this many elements are passed over with memcmp(). */
#define STRETCH 1024

static const Scalar wider[N_SCALARS] = {
  [SCALAR_CHAR] = SCALAR_SHORT,  [SCALAR_UCHAR] = SCALAR_SHORT,   [SCALAR_SHORT] = SCALAR_INT,
  [SCALAR_USHORT] = SCALAR_INT,  [SCALAR_INT] = SCALAR_LONG,      [SCALAR_UINT] = SCALAR_LONG,
  [SCALAR_LONG] = SCALAR_DOUBLE, [SCALAR_ULONG] = SCALAR_DOUBLE,  [SCALAR_HALF] = SCALAR_FLOAT,
  [SCALAR_FLOAT] = SCALAR_FLOAT, [SCALAR_DOUBLE] = SCALAR_DOUBLE,
};

typedef struct
{
  const ElementType *type, *out_type;
  const guint8 *a, *b;
  guint8 *out; /* NULL to count only */
  gsize counts[PARALLEL_MAX_PARTS];
} Job;

static Job
make_job (const Array *array, const Array *other)
{
  return (Job){ array->type, .a = g_bytes_get_data (array->bytes, NULL), .b = g_bytes_get_data (other->bytes, NULL) };
}

ALWAYS_INLINE gboolean
values_differ (Scalar scalar, gconstpointer a, gconstpointer b)
{
  return scalar_load_bits (scalar, a) != scalar_load_bits (scalar, b)
         && !(isnan (scalar_load_double (scalar, a)) && isnan (scalar_load_double (scalar, b)));
}

ALWAYS_INLINE void
subtract (Scalar scalar, gconstpointer a, gconstpointer b, gpointer out)
{
  double value = scalar_infos[scalar].fraction_bits > 0
                     ? scalar_load_double (scalar, a) - scalar_load_double (scalar, b)
                     : (double) (scalar_load_integer (scalar, a) - scalar_load_integer (scalar, b));

  if (wider[scalar] == SCALAR_DOUBLE)
    UNALIGNED (double, out) = value;
  else if (wider[scalar] == SCALAR_FLOAT)
    UNALIGNED (float, out) = (float) value;
  else
    scalar_store_bits (wider[scalar], out, (gint64) value);
}

/* Says whether an element differs, and writes its difference if the job wants that. */
ALWAYS_INLINE gboolean
visit (const Job *job, gsize index)
{
  gboolean differs = FALSE;

  for (guint i = 0; i < job->type->n_components; i++)
    {
      const Component *component = &job->type->components[i];
      gsize at = index * job->type->size + component->offset;

      if (!values_differ (component->scalar, job->a + at, job->b + at))
        continue;
      differs = TRUE;
      if (job->out)
        subtract (component->scalar, job->a + at, job->b + at,
                  job->out + index * job->out_type->size + job->out_type->components[i].offset);
    }
  return differs;
}

static gboolean
is_same (const Job *job, gsize start, gsize end)
{
  gsize size = job->type->size;

  return job->a == job->b || memcmp (job->a + start * size, job->b + start * size, (end - start) * size) == 0;
}

static void
visit_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  gsize count = 0;

  for (gsize stop; start < end; start = stop)
    {
      stop = MIN (end, start + STRETCH);
      if (!is_same (job, start, stop))
        for (gsize index = start; index < stop; index++)
          count += visit (job, index);
    }
  job->counts[part] = count;
}

gboolean
difference_is_defined (const Array *array, const Array *other)
{
  return array->type == other->type && array->count == other->count;
}

gboolean
difference_is_at (const Array *array, const Array *other, gsize index, guint component)
{
  return values_differ (array->type->components[component].scalar, array_get_component (array, index, component),
                        array_get_component (other, index, component));
}

gsize
difference_find (const Array *array, const Array *other, gsize start, gsize end)
{
  Job job = make_job (array, other);

  if (is_same (&job, start, end))
    return end;
  while (start < end && !visit (&job, start))
    start++;
  return start;
}

gsize
difference_count (const Array *array, const Array *other)
{
  Job job = make_job (array, other);
  gsize count = 0;

  for (guint part = parallel_for (array->count, array->type->size, visit_part, &job); part-- > 0;)
    count += job.counts[part];
  return count;
}

static const ElementType *
widen (const ElementType *type)
{
  if (!type->is_struct)
    return element_type_get (wider[type->components[0].scalar], type->n_components);

  g_autofree Component *components = g_new (Component, type->n_components);
  gsize size = 0;

  for (guint i = 0; i < type->n_components; i++)
    {
      components[i] = (Component){ type->components[i].name, wider[type->components[i].scalar], size };
      size += scalar_get_size (components[i].scalar);
    }
  return element_type_get_struct (type->name, size, components, type->n_components);
}

Array *
difference_compute (const Array *array, const Array *other, GError **error)
{
  Job job = make_job (array, other);

  /* Not a Storage: reading an untouched page of a memfd takes memory, and reading one of these does not. */
  job.out_type = widen (array->type);
  job.out = g_try_malloc0_n (array->count, job.out_type->size);
  if (!job.out)
    {
      refuse (error, _ ("There is not enough memory for the difference. View a smaller part of the buffer."));
      return NULL;
    }
  parallel_for (array->count, array->type->size, visit_part, &job);

  g_autoptr (GBytes) bytes = g_bytes_new_take (job.out, array->count * job.out_type->size);
  return array_new (job.out_type, &array->shape, bytes);
}

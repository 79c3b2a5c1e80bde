#include "engine/run/canary.h"

#include <glib/gi18n.h>

/* A signalling NaN of the buffer's own scalar size, and its own low byte. One pattern for all buffers would miss
 * out[i] = in[i], and a quiet NaN would come through out[i] += 1 unchanged. */
static guint64
make_pattern (gsize size, guint place)
{
  return (size == 8 ? 0x7FF5A5C3D2E1B400 : size == 4 ? 0x7FA5C300 : 0x7D00) | (guint8) (0xA5 + 7 * place);
}

guint64
canary_get (const Plan *plan, guint place, gsize *size)
{
  const ElementType *type = g_array_index (plan->buffers, PlanBuffer, place).input->type;
  *size = type->is_struct ? sizeof (float) : scalar_get_size (type->components[0].scalar);
  return make_pattern (*size, place);
}

/* Arithmetic makes a NaN quiet and may turn its sign, but most devices keep the rest. */
static guint64
read_payload (const Array *array, gsize index, guint component, gsize size)
{
  guint64 bits = 0;
  memcpy (&bits, array_get_component (array, index, component), size);
  return GUINT64_FROM_LE (bits) & (size == 8 ? 0x7FF7FFFFFFFFFFFF : size == 4 ? 0x7FBFFFFF : 0x7DFF);
}

/* The buffer whose zones hold the value of this component, or NULL. */
static const PlanBuffer *
find_origin (const Plan *plan, const Array *data, const Array *input, gsize index, guint component)
{
  Scalar scalar = data->type->components[component].scalar;
  gsize size = scalar_get_size (scalar), own_size;
  guint64 payload = scalar_is_float (scalar) ? read_payload (data, index, component, size) : 0;
  if (payload >> 8 != make_pattern (size, 0) >> 8 || payload == read_payload (input, index, component, size))
    return NULL;

  for (guint place = 0; place < plan->buffers->len; place++)
    if (canary_get (plan, place, &own_size) == payload)
      return &g_array_index (plan->buffers, PlanBuffer, place);
  return NULL;
}

static void
search_buffer (Result *result, const ResultBuffer *buffer, const Array *input)
{
  for (gsize i = 0; i < buffer->data->count; i++)
    for (guint component = 0; component < buffer->data->type->n_components; component++)
      {
        const PlanBuffer *origin = find_origin (result->plan, buffer->data, input, i, component);
        if (origin == NULL)
          continue;
        result_add_finding (
            result, FINDING_OUT_OF_BOUNDS, buffer->name, (gint64) i,
            g_strdup_printf (ngettext ("%s[%zu] is a NaN that was read from outside %s, which has %zu element. Check "
                                       "(\"opcl check\") finds the line.",
                                       "%s[%zu] is a NaN that was read from outside %s, which has %zu elements. Check "
                                       "(\"opcl check\") finds the line.",
                                       origin->input->count),
                             buffer->name, i, origin->name, origin->input->count));
        return;
      }
}

void
canary_find_stray_reads (Result *result)
{
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      if (buffer->changed && buffer->statistics.n_nan > 0)
        search_buffer (result, buffer, g_array_index (result->plan->buffers, PlanBuffer, i).input);
    }
}

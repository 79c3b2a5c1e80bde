#include "engine/compare/matching.h"

#include <glib/gi18n.h>

static const ResultBuffer *
get_buffer (const Result *result, guint place)
{
  return &g_array_index (result->buffers, ResultBuffer, place);
}

static const PlanBuffer *
get_planned (const Result *result, guint place)
{
  return &g_array_index (result->plan->buffers, PlanBuffer, place);
}

/* Two kernels may name their parameters differently. Buffers that have no namesake then pair up in their order. */
static int
find_partner (const Result *result, guint place, const Result *reference, const gboolean *taken)
{
  const PlanBuffer *own = get_planned (result, place);
  int namesake = plan_lookup_buffer (reference->plan, own->name);
  for (guint i = 0; namesake < 0 && i < reference->buffers->len; i++)
    {
      const PlanBuffer *other = get_planned (reference, i);
      if (!taken[i] && plan_lookup_buffer (result->plan, other->name) < 0 && other->input->type == own->input->type
          && other->input->count == own->input->count)
        return (int) i;
    }
  return namesake;
}

static Tolerance
choose_tolerance (const Tolerance *given, const Tolerance *first, const Tolerance *second)
{
  if (given && given->kind != TOLERANCE_DEFAULT)
    return *given;

  Tolerance tolerance = first->kind != TOLERANCE_DEFAULT ? *first : *second;
  tolerance.mismatches = given ? given->mismatches : MAX (first->mismatches, second->mismatches);
  return tolerance;
}

static void
add_pair (CompareRow *row, guint place, const Result *reference, guint partner, const Tolerance *tolerance)
{
  const PlanBuffer *own = get_planned (row->result, place), *other = get_planned (reference, partner);
  CompareBuffer pair = { get_buffer (row->result, place), get_buffer (reference, partner) };
  gboolean alike = own->input->type == other->input->type && own->input->count == other->input->count;

  if (alike && !g_bytes_equal (own->input->bytes, other->input->bytes))
    g_ptr_array_add (row->notes,
                     g_strdup_printf (_ ("\"%s\" starts with other values than \"%s\" in the reference. Give both the "
                                         "same name and spec."),
                                      own->name, other->name));
  if (!pair.buffer->changed && !pair.reference->changed)
    return;

  if (alike)
    {
      pair.tolerance = choose_tolerance (tolerance, &other->tolerance, &own->tolerance);
      comparison_compute (pair.buffer->data, pair.reference->data, &pair.tolerance, &pair.comparison);
    }
  else
    pair.obstacle =
        g_strdup_printf (_ ("It is %s[%zu] here, but %s[%zu] in the reference. Give both the same type and "
                            "length."),
                         own->input->type->name, own->input->count, other->input->type->name, other->input->count);
  if (!pair.comparison.passes)
    row->verdict = COMPARE_DIFFERS;
  g_array_append_val (row->buffers, pair);
}

void
matching_judge (CompareRow *row, const Result *reference, const Tolerance *tolerance)
{
  g_autofree gboolean *taken = g_new0 (gboolean, reference->buffers->len);
  guint n_lone = 0;
  row->verdict = COMPARE_AGREES;

  for (guint i = 0; i < row->result->buffers->len; i++)
    {
      int partner = find_partner (row->result, i, reference, taken);
      if (partner >= 0)
        {
          taken[partner] = TRUE;
          add_pair (row, i, reference, partner, tolerance);
        }
      else if (get_buffer (row->result, i)->changed)
        {
          n_lone++;
          g_ptr_array_add (row->notes, g_strdup_printf (_ ("\"%s\" is not compared: the reference has no such buffer."),
                                                        get_buffer (row->result, i)->name));
        }
    }

  for (guint i = 0; i < reference->buffers->len; i++)
    if (!taken[i] && get_buffer (reference, i)->changed)
      {
        n_lone++;
        g_ptr_array_add (row->notes, g_strdup_printf (_ ("\"%s\" is not compared: only the reference has it."),
                                                      get_buffer (reference, i)->name));
      }

  /* Results that were never held against each other do not agree. */
  if (n_lone > 0 && row->buffers->len == 0)
    row->verdict = COMPARE_DIFFERS;
}

char *
compare_buffer_describe (const CompareBuffer *self)
{
  const Comparison *found = &self->comparison;
  const Array *data = self->buffer->data;
  if (self->obstacle)
    return g_strdup (self->obstacle);
  if (found->ulp.amount == 0)
    return g_strdup (_ ("All elements are equal."));
  if (found->n_different == 0)
    return g_strdup (_ ("All elements are within the tolerance."));
  if (found->passes)
    return g_strdup_printf (ngettext ("%zu of %zu elements differs, which the share of mismatches allows.",
                                      "%zu of %zu elements differ, which the share of mismatches allows.",
                                      found->n_different),
                            found->n_different, data->count);

  g_autofree char *own = array_format_element (data, found->first);
  g_autofree char *other = array_format_element (self->reference->data, found->first);
  return g_strdup_printf (ngettext ("%zu of %zu elements differs. It is %s[%zu]: %s against %s.",
                                    "%zu of %zu elements differ. The first is %s[%zu]: %s against %s.",
                                    found->n_different),
                          found->n_different, data->count, self->buffer->name, found->first, own, other);
}

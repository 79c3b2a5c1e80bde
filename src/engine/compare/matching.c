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

gboolean
matching_is_intermediate (const Plan *plan, guint buffer)
{
  gboolean written = FALSE, only_read_last = FALSE;
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const GArray *arguments = g_array_index (plan->steps, PlanStep, i).arguments;
      for (guint position = 0; position < arguments->len; position++)
        {
          const PlanArgument *argument = &g_array_index (arguments, PlanArgument, position);
          if (argument->kind != ARGUMENT_BUFFER || argument->buffer != buffer)
            continue;
          only_read_last = argument->parameter->is_const && plan_find_loop (plan, i) == NULL;
          written |= !argument->parameter->is_const && i + 1 < plan->steps->len;
        }
    }
  return written && only_read_last;
}

static gboolean
is_only_read (const Plan *plan, guint buffer)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const GArray *arguments = g_array_index (plan->steps, PlanStep, i).arguments;
      for (guint position = 0; position < arguments->len; position++)
        {
          const PlanArgument *argument = &g_array_index (arguments, PlanArgument, position);
          if (argument->kind == ARGUMENT_BUFFER && argument->buffer == buffer && !argument->parameter->is_const)
            return FALSE;
        }
    }
  return TRUE;
}

/* Whether both are inputs, both carry data between steps, or both are outputs. */
static gboolean
have_same_role (const Plan *plan, guint place, const Plan *other, guint other_place)
{
  return is_only_read (plan, place) == is_only_read (other, other_place)
         && matching_is_intermediate (plan, place) == matching_is_intermediate (other, other_place);
}

/* Two kernels may name their parameters differently. Buffers that have no namesake then pair up in their order: first
 * those of the same role, and then the rest. Returns the partner of each of @result's buffers, or -1. */
static int *
find_partners (const Result *result, const Result *reference, gboolean *taken)
{
  int *partners = g_new (int, result->buffers->len + 1);
  for (guint i = 0; i < result->buffers->len; i++)
    if ((partners[i] = plan_lookup_buffer (reference->plan, get_planned (result, i)->name)) >= 0)
      taken[partners[i]] = TRUE;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < result->buffers->len; i++)
      for (guint j = 0; partners[i] < 0 && j < reference->buffers->len; j++)
        {
          const Array *own = get_planned (result, i)->input, *other = get_planned (reference, j)->input;
          gboolean fits = pass == 0 ? have_same_role (result->plan, i, reference->plan, j)
                                    : get_buffer (result, i)->changed == get_buffer (reference, j)->changed;
          if (!taken[j] && fits && own->type == other->type && own->count == other->count)
            {
              partners[i] = (int) j;
              taken[j] = TRUE;
            }
        }
  return partners;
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
  if (!pair.buffer->changed && !pair.reference->changed && !(pair.buffer->expected && pair.reference->expected))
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
  if (!alike)
    row->verdict = COMPARE_INCOMPARABLE;
  else if (!pair.comparison.passes && row->verdict == COMPARE_AGREES)
    row->verdict = COMPARE_DIFFERS;
  g_array_append_val (row->buffers, pair);
}

/* The buffer at @place of @result, which is @row's own or the reference's, has no partner. */
static void
add_lone (CompareRow *row, const Result *result, guint place)
{
  const ResultBuffer *buffer = get_buffer (result, place);
  if (!buffer->changed)
    return;
  if (matching_is_intermediate (result->plan, place))
    {
      g_ptr_array_add (row->notes, g_strdup_printf (_ ("\"%s\" is not compared: it only carries data between the steps "
                                                       "of one side."),
                                                    buffer->name));
      return;
    }

  row->verdict = COMPARE_INCOMPARABLE;
  g_ptr_array_add (
      row->notes,
      g_strdup_printf (result == row->result
                           ? _ ("The output \"%s\", %s[%zu], has no counterpart in the reference. Give both the "
                                "same outputs.")
                           : _ ("The reference's output \"%s\", %s[%zu], has no counterpart here. Give both the "
                                "same outputs."),
                       buffer->name, buffer->data->type->name, buffer->data->count));
}

void
matching_judge (CompareRow *row, const Result *reference, const Tolerance *tolerance)
{
  g_autofree gboolean *taken = g_new0 (gboolean, reference->buffers->len + 1);
  g_autofree int *partners = find_partners (row->result, reference, taken);
  row->verdict = COMPARE_AGREES;

  for (guint i = 0; i < row->result->buffers->len; i++)
    if (partners[i] >= 0)
      add_pair (row, i, reference, partners[i], tolerance);
    else
      add_lone (row, row->result, i);
  for (guint i = 0; i < reference->buffers->len; i++)
    if (!taken[i])
      add_lone (row, reference, i);

  if (row->verdict == COMPARE_AGREES && row->buffers->len == 0)
    {
      row->verdict = COMPARE_INCOMPARABLE;
      g_ptr_array_add (row->notes, g_strdup (_ ("Neither side changed an output, so there is nothing to compare. Give "
                                                "inputs that make the kernels write something.")));
    }

  char *guessed = row->verdict == COMPARE_AGREES ? plan_describe_guessed_sizes (row->result->plan) : NULL;
  if (guessed)
    g_ptr_array_add (row->notes, guessed);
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
  char *text = g_strdup_printf (ngettext ("%zu of %zu elements differs. It is %s[%zu]: %s against %s.",
                                          "%zu of %zu elements differ. The first is %s[%zu]: %s against %s.",
                                          found->n_different),
                                found->n_different, data->count, self->buffer->name, found->first, own, other);
  if (*found->would_pass == '\0')
    return text;

  g_autofree char *start = text;
  g_autofree char *advice =
      g_strdup_printf (_ ("If that is only rounding, a tolerance of %s would pass."), found->would_pass);
  return g_strjoin (" ", start, advice, NULL);
}

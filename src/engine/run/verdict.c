#include "engine/run/verdict.h"

#include <glib/gi18n.h>
#include <stdint.h>

#include "base/fault.h"
#include "engine/run/canary.h"

gboolean
verdict_find_overruns (Result *result, const RunReply *reply)
{
  guint earlier = result->findings->len;
  for (guint i = 0; i < reply->overruns.len && reply->overruns.items[i].buffer < result->plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (result->plan->buffers, PlanBuffer, reply->overruns.items[i].buffer);
      gint64 offset = reply->overruns.items[i].offset;
      gint64 size = (gint64) buffer->input->type->size;
      gint64 index = offset < 0 ? (offset + 1) / size - 1 : offset / size;
      g_autofree char *kernels = plan_list_kernels (result->plan);
      result_add_finding (
          result, FINDING_OUT_OF_BOUNDS, buffer->name, index,
          g_strdup_printf (
              ngettext ("Kernel %s wrote %s[%jd], but %s has %zu element. Check the index in the kernel, or "
                        "make the buffer larger.",
                        "Kernel %s wrote %s[%jd], but %s has %zu elements. Check the index in the kernel, "
                        "or make the buffer larger.",
                        buffer->input->count),
              kernels, buffer->name, (intmax_t) index, buffer->name, buffer->input->count));
    }
  return result->findings->len > earlier;
}

/* "out[70]", and where the buffer has rows, "out[70] (row 2, column 6)". */
static char *
describe_element (const char *name, const Shape *shape, gsize index)
{
  if (shape->rank < 2)
    return g_strdup_printf ("%s[%zu]", name, index);

  gsize width = shape->sizes[shape->rank - 1], height = shape->sizes[shape->rank - 2];
  if (shape->rank == 2)
    return g_strdup_printf (_ ("%s[%zu] (row %zu, column %zu)"), name, index, index / width, index % width);
  return g_strdup_printf (_ ("%s[%zu] (slice %zu, row %zu, column %zu)"), name, index, index / width / height,
                          index / width % height, index % width);
}

char *
verdict_describe_mismatch (const char *name, const Array *data, const Array *right, const Comparison *comparison)
{
  g_autofree char *element =
      describe_element (name, data->shape.rank > 1 ? &data->shape : &right->shape, comparison->first);
  g_autofree char *actual = array_format_element (data, comparison->first);
  g_autofree char *expected = array_format_element (right, comparison->first);
  GString *text = g_string_new (NULL);
  g_string_printf (text,
                   ngettext ("%s is %s, but %s was expected. %zu element of %zu differs.",
                             "%s is %s, but %s was expected. %zu elements of %zu differ.", comparison->n_different),
                   element, actual, expected, comparison->n_different, data->count);
  if (*comparison->would_pass)
    g_string_append_printf (g_string_append_c (text, ' '),
                            _ ("If that is only rounding, a tolerance of %s would pass."), comparison->would_pass);
  return g_string_free (text, FALSE);
}

/* Whether a step takes the buffer at @place without const, itself or through a loop's swap. */
static gboolean
can_write (const Plan *plan, guint step, guint place)
{
  const PlanLoop *loop = plan_find_loop (plan, step);
  guint partner = place;
  for (guint i = 0; loop && i < loop->swaps->len; i++)
    if (g_array_index (loop->swaps, guint, i) == place)
      partner = g_array_index (loop->swaps, guint, i ^ 1);

  const GArray *arguments = g_array_index (plan->steps, PlanStep, step).arguments;
  for (guint i = 0; i < arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (arguments, PlanArgument, i);
      if (argument->kind == ARGUMENT_BUFFER && (argument->buffer == place || argument->buffer == partner)
          && !argument->parameter->is_const && argument->parameter->address != ADDRESS_CONSTANT)
        return TRUE;
    }
  return FALSE;
}

/* Work-items that share local memory without any barrier are evidence of a race. With barriers, only a check can tell.
 */
static void
suspect_race (Result *result, const PlanStep *step)
{
  Usage usage;
  usage_scan (result->build->sources, step->kernel->name, &usage);
  if (!usage.uses_local_memory || result->goal != GOAL_RUN || result->check_may_tell)
    return;

  result->check_may_tell = TRUE;
  g_ptr_array_add (result->notes,
                   g_strdup_printf (usage.has_barrier
                                        ? _ ("Kernel \"%s\" shares local memory between work-items. Check "
                                             "(\"opcl check\") tells whether they race.")
                                        : _ ("Kernel \"%s\" uses local memory, but has no barrier. Check "
                                             "(\"opcl check\") tells whether one is missing."),
                                    step->kernel->name));
}

static void
compare_with_expected (Result *result, guint place)
{
  const Plan *plan = result->plan;
  const PlanBuffer *planned = &g_array_index (plan->buffers, PlanBuffer, place);
  ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, place);
  const Comparison *comparison = &buffer->comparison;
  buffer->expected = planned->expected;
  comparison_compute (buffer->data, buffer->expected, &planned->tolerance, &buffer->comparison);
  if (comparison->passes)
    return;

  guint writer = plan->n_run;
  while (writer > 0 && !can_write (plan, writer - 1, place))
    writer--;
  const PlanStep *step = writer > 0 ? &g_array_index (plan->steps, PlanStep, writer - 1) : NULL;

  g_autofree char *mismatch = verdict_describe_mismatch (planned->name, buffer->data, buffer->expected, comparison);
  g_autofree char *origin = step && plan->steps->len > 1
                                ? g_strdup_printf (_ ("Step \"%s\" is the last that can write it."), step->name)
                                : NULL;
  gboolean is_alone = result_has_only_mismatches (result);
  result_add_finding (result, FINDING_MISMATCH, planned->name, (gint64) comparison->first,
                      g_strjoin (" ", mismatch, origin, NULL))
      ->step = step ? step->name : NULL;

  for (guint i = writer; is_alone && buffer->changed && !*comparison->would_pass && i-- > 0;)
    suspect_race (result, &g_array_index (plan->steps, PlanStep, i));
}

static void
count_passes (Result *result, const RunReply *reply)
{
  g_array_set_size (result->passes, result->plan->loops->len);

  for (guint i = 0; i < MIN (result->passes->len, reply->passes.len); i++)
    {
      const PlanLoop *loop = &g_array_index (result->plan->loops, PlanLoop, i);
      gboolean settled = reply->passes.items[i].settled;
      g_array_index (result->passes, guint64, i) = MIN (reply->passes.items[i].count, loop->count);
      result->outran_plan |= !settled && loop->n_planned < loop->count;
      if (!settled && loop->flags->len > 0 && !result->plan->ends_early)
        g_ptr_array_add (result->notes,
                         g_strdup_printf (_ ("Loop \"%s\" used up its count before its flag stayed zero. "
                                             "Raise the count."),
                                          loop->name));
    }
}

void
verdict_judge (Result *result, const RunReply *reply)
{
  count_passes (result, reply);
  if (result->goal == GOAL_BOUNDS)
    return;
  canary_find_stray_reads (result);

  gboolean changed = FALSE;
  for (guint i = 0; i < result->buffers->len; i++)
    {
      changed |= g_array_index (result->buffers, ResultBuffer, i).changed;
      if (g_array_index (result->plan->buffers, PlanBuffer, i).expected && !result->plan->ends_early)
        compare_with_expected (result, i);
    }

  if (!changed && result->buffers->len > 0)
    g_ptr_array_add (result->notes, g_strdup (_ ("The run changed no buffer. Check the arguments and the range.")));
}

gboolean
verdict_check_findings (const Result *result, GError **error)
{
  if (result->findings->len == 0)
    return TRUE;
  g_set_error_literal (error, FAULT, FAULT_KERNEL, g_array_index (result->findings, Finding, 0).message);
  return FALSE;
}

void
verdict_blame_guesses (const Result *result, GError **error)
{
  g_autofree char *guesses = result_describe_suspects (result);
  if (guesses && (*error)->domain == FAULT)
    g_prefix_error (error, _ ("These were guessed, and may be the cause: %s.\n"), guesses);
}

gboolean
verdict_check_complete (const Result *result, GError **error)
{
  if (result->unchecked->len == 0)
    return TRUE;
  g_set_error_literal (error, FAULT, FAULT_INCOMPLETE,
                       _ ("The check found nothing, but could not look at everything."));
  return FALSE;
}

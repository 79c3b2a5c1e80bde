#include "engine/tune/validation.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/compare/matching.h"
#include "engine/goals/goals.h"
#include "engine/plan/binding.h"
#include "engine/run/verdict.h"

/* Looking for races can make a kernel a hundred times slower. */
#define MAX_MS_FOR_ALL_KINDS 100

void
validation_prepare_variants (Experiment *experiment)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_BUFFER);
  for (char **name = names; *name; name++)
    {
      g_autofree char *text = NULL;
      if (experiment_expand (experiment, buffer_field (*name, BUFFER_EXPECT), &text, NULL) && text
          && binding_names_reference (text))
        experiment_remove (experiment, buffer_field (*name, BUFFER_EXPECT));
    }
}

gboolean
validation_accepts_first (const Result *first)
{
  return result_has_only_mismatches (first) && (first->error == NULL || first->findings->len > 0);
}

static gboolean
has_expectation (const Plan *plan)
{
  for (guint i = 0; i < plan->buffers->len; i++)
    if (g_array_index (plan->buffers, PlanBuffer, i).expected)
      return TRUE;
  return FALSE;
}

gboolean
validation_has_evidence (const Result *first)
{
  gboolean changed = FALSE;
  for (guint i = 0; i < first->buffers->len; i++)
    changed |= g_array_index (first->buffers, ResultBuffer, i).changed && !matching_is_intermediate (first->plan, i);
  return changed || has_expectation (first->plan);
}

/* Returns what is wrong, or NULL. */
static char *
compare_buffer (const PlanBuffer *planned, const Array *right, const Array *actual)
{
  if (g_bytes_get_size (actual->bytes) != g_bytes_get_size (right->bytes)
      || actual->type->components[0].scalar != right->type->components[0].scalar)
    return g_strdup_printf (
        _ ("\"%s\" holds %zu of %s, and not %zu of %s as at the start, so it cannot be checked. Give "
           "the experiment an expectation that follows the params."),
        planned->name, actual->count, actual->type->name, right->count, right->type->name);

  /* A variant may take the same floats as float4. */
  g_autoptr (Array) seen = array_new (right->type, &right->shape, actual->bytes);
  Comparison comparison;
  comparison_compute (seen, right, &planned->tolerance, &comparison);
  return comparison.passes ? NULL : verdict_describe_mismatch (planned->name, seen, right, &comparison);
}

static char *
find_difference (const Result *first, const Result *result)
{
  gboolean by_expectation = has_expectation (first->plan);
  for (guint i = 0; i < first->buffers->len; i++)
    {
      const PlanBuffer *planned = &g_array_index (first->plan->buffers, PlanBuffer, i);
      const ResultBuffer *own = &g_array_index (first->buffers, ResultBuffer, i);
      if (by_expectation ? planned->expected == NULL : matching_is_intermediate (first->plan, i))
        continue;

      int place = plan_lookup_buffer (result->plan, planned->name);
      if (place < 0 && (by_expectation || own->changed))
        return g_strdup_printf (_ ("No step uses the buffer \"%s\"."), planned->name);

      const ResultBuffer *other = place < 0 ? NULL : &g_array_index (result->buffers, ResultBuffer, place);
      if (other == NULL || other->expected || !(by_expectation || own->changed || other->changed))
        continue;
      char *message = compare_buffer (planned, planned->expected ?: own->data, other->data);
      if (message)
        return message;
    }
  return NULL;
}

static TuneOutcome
classify (const Result *result)
{
  if (g_error_matches (result->error, FAULT, FAULT_KILLED))
    return TUNE_CRASHED;
  if (result->device && (result->build == NULL || !result->build->ok))
    return TUNE_UNBUILDABLE;
  if (g_error_matches (result->error, FAULT, FAULT_TIMEOUT))
    return TUNE_TIMED_OUT;
  if (g_error_matches (result->error, FAULT, FAULT_CRASH))
    return TUNE_CRASHED;
  if (!result_has_only_mismatches (result))
    return TUNE_FAULTY;
  return g_error_matches (result->error, FAULT, FAULT_KERNEL) ? TUNE_WRONG : TUNE_ILLEGAL;
}

static char *
explain (const Result *result, TuneOutcome outcome)
{
  for (guint i = 0; result->build && i < result->build->diagnostics->len; i++)
    if (((Diagnostic *) result->build->diagnostics->pdata[i])->severity == SEVERITY_ERROR)
      return diagnostic_to_string (result->build->diagnostics->pdata[i]);
  if (outcome == TUNE_TIMED_OUT)
    return g_strdup (_ ("It was stopped: it never ends, or it is many times slower than the best."));
  return g_strdup (result->findings->len ? g_array_index (result->findings, Finding, 0).message
                                         : result->error->message);
}

gboolean
validation_result (const Result *first, const Result *result, TuneTrial *trial)
{
  TuneOutcome outcome = result->error ? classify (result) : TUNE_WRONG;
  char *message = result->error ? explain (result, outcome) : find_difference (first, result);
  if (message == NULL)
    return TRUE;

  tune_trial_set_failure (trial, outcome, message);
  return FALSE;
}

gboolean
validation_check (Request *request, TuneTrial *trial, Engine *engine, GCancellable *cancellable)
{
  request->goal = trial->time_ms <= MAX_MS_FOR_ALL_KINDS ? GOAL_CHECK : GOAL_BOUNDS;
  request->run = (RunOptions){ 0 };
  request->check.full = TRUE;
  g_autoptr (Result) result = request_perform_unattended (request, engine, cancellable);

  /* The output was judged in the variant's own run. */
  trial->is_checked = TRUE;
  for (guint i = 0; i < result->findings->len; i++)
    {
      const Finding *finding = &g_array_index (result->findings, Finding, i);
      if (finding->kind != FINDING_MISMATCH)
        {
          tune_trial_set_failure (trial, TUNE_FAULTY, place_describe (&finding->place, finding->message));
          return FALSE;
        }
    }

  const Unchecked *first = (const Unchecked *) result->unchecked->data;
  if (result->error && result->findings->len == 0)
    trial->unchecked = g_strdup (result->error->message);
  else if (result->unchecked->len > 0)
    trial->unchecked = place_describe (&first->place, first->reason);
  else if (request->goal == GOAL_BOUNDS)
    trial->unchecked =
        g_strdup (_ ("It runs long, so only its bounds were checked. Check (\"opcl check\") looks for the rest."));
  return TRUE;
}

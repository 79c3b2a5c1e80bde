/* The goal of a check: a run on the simulator, whatever the request's device, with its checks turned on. The simulator
 * stays warm between checks.
 *
 * The result's error is FAULT_KERNEL if there are findings, and blames the request where the simulator is missing or
 * has too little memory. */

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/check/simulators.h"
#include "engine/run/job.h"
#include "engine/run/verdict.h"

static gboolean
use_check_sizes (Experiment *experiment, GError **error)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_CHECK);
  for (guint i = 0; names[i]; i++)
    {
      const char *value = experiment_get (experiment, check_field (names[i]));
      if (!experiment_set (experiment, param_field (names[i]), value, error))
        return FALSE;
    }
  return TRUE;
}

/* Replaces the job's result. @sentence tells the user what goes on. */
static gboolean
simulate (Job *job, gboolean uninitialized, const char *sentence)
{
  const Request *request = job->request;
  if (request->progress.func)
    request->progress.func (sentence, request->progress.data);

  result_unref (job->result);
  job->result = result_new ();
  g_autoptr (Device) device =
      simulators_get (job->engine, request->context->device, uninitialized, job->cancellable, &job->result->error);
  g_autoptr (Request) run = device ? request_copy (request, device) : NULL;
  if (run == NULL
      || (request->goal == GOAL_CHECK && !request->check.full
          && !use_check_sizes (run->experiment, &job->result->error)))
    return FALSE;

  /* The optimiser hides faults, and breaks the search for uninitialised values. */
  run->goal = GOAL_RUN;
  run->build.unoptimised = TRUE;
  g_clear_pointer (&run->build.sources, sources_unref);
  result_unref (job->result);
  job->result = job_perform_inner (job, job_run, run);
  return job->result->error == NULL;
}

/* What the search for uninitialised values found before it broke still holds. */
static void
keep_uninitialized (Result *result, Result *broken)
{
  for (guint i = 0; i < broken->findings->len; i++)
    {
      Finding *finding = &g_array_index (broken->findings, Finding, i);
      if (finding->kind == FINDING_UNINITIALIZED)
        {
          g_array_append_vals (result->findings, finding, 1);
          *finding = (Finding){ 0 };
        }
    }
  if (result->error == NULL)
    verdict_check_findings (result, &result->error);
}

static void
add_notes (Result *result, const Experiment *experiment)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_CHECK);
  g_autoptr (GString) sizes = g_string_new (NULL);
  for (guint i = 0; names[i]; i++)
    {
      const char *value = experiment_get (experiment, check_field (names[i]));
      g_string_append_printf (sizes, "%s%s=%s", i > 0 ? ", " : "", names[i], value);
    }
  if (result->plan && sizes->len > 0)
    g_ptr_array_add (result->notes, g_strdup_printf (_ ("The experiment's [check] sizes were used: %s."), sizes->str));
  if (result->partial)
    g_ptr_array_add (result->notes,
                     g_strdup (_ ("This check was partial: the range is large, so only its first and last work-groups "
                                  "ran. No buffer is shown and no expectation is judged. Give the experiment smaller "
                                  "[check] sizes (More Settings in the app), or ask for a full check (--full).")));
}

/* The planner's refusal gives the limit, but not why it is so low. */
static void
explain_memory (Result *result)
{
  if (!g_error_matches (result->error, FAULT, FAULT_TOO_LARGE))
    return;

  g_autofree char *limit =
      g_format_size_full (device_get_number (result->device, "CL_DEVICE_GLOBAL_MEM_SIZE"), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *refusal = result->error->message;
  result->error->message =
      g_strdup_printf (_ ("%s\nLooking for races takes about 50 bytes for each byte of a buffer, so this machine can "
                          "check %s. Give the experiment smaller [check] sizes."),
                       refusal, limit);
}

gboolean
goal_check (Job *job)
{
  if (!simulate (job, TRUE, _ ("Building for the simulator…")) && job->result->simulator_failed)
    {
      g_autoptr (Result) broken = result_ref (job->result);
      simulate (job, FALSE, _ ("Checking again, without the search for uninitialised values…"));
      keep_uninitialized (job->result, broken);
      if (!job->result->simulator_failed)
        g_ptr_array_add (job->result->notes,
                         g_strdup (_ ("The simulator's check for uninitialised values could not run on this kernel, "
                                      "which is no fault of the kernel's. The other checks ran without it.")));
    }

  add_notes (job->result, job->request->experiment);
  explain_memory (job->result);
  return job->result->error == NULL;
}

gboolean
goal_bounds (Job *job)
{
  return simulate (job, FALSE, _ ("Building for the simulator…"));
}

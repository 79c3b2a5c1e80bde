#include "engine/check/check.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/check/simulators.h"
#include "engine/run/verdict.h"

/* The optimiser hides faults, and breaks the search for uninitialised values. */
static Experiment *
adapt_experiment (const Experiment *given, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_copy (given);
  g_auto (GStrv) names = experiment_list_keys (given, "check");
  for (guint i = 0; names[i]; i++)
    {
      g_autofree char *value = experiment_get (given, "check", names[i]);
      if (!experiment_set (experiment, "params", names[i], value, error))
        return NULL;
    }

  g_autofree char *options = experiment_get (given, "experiment", "options");
  g_autofree char *extended = g_strconcat ("-cl-opt-disable ", options, NULL);
  return experiment_set (experiment, "experiment", "options", extended, error) ? g_steal_pointer (&experiment) : NULL;
}

static void
tell (const Request *request, const char *sentence)
{
  if (request->progress)
    request->progress (sentence, request->progress_data);
}

static Result *
simulate (const Request *request, gboolean uninitialized, Engine *engine, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Experiment) experiment = adapt_experiment (request->experiment, &error);
  g_autoptr (Device) device =
      experiment ? simulators_get (engine, request->on, uninitialized, cancellable, &error) : NULL;
  if (device == NULL)
    {
      Result *result = result_new ();
      result->error = g_steal_pointer (&error);
      return result;
    }

  /* It only borrows what the request owns. */
  Request run = *request;
  run.goal = GOAL_RUN;
  run.experiment = experiment;
  run.on = device;
  run.sources = NULL;
  return request_perform (&run, engine, cancellable);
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
  g_auto (GStrv) names = experiment_list_keys (experiment, "check");
  g_autoptr (GString) sizes = g_string_new (NULL);
  for (guint i = 0; names[i]; i++)
    {
      g_autofree char *value = experiment_get (experiment, "check", names[i]);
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
  if (result->plan || result->build == NULL || !g_error_matches (result->error, FAULT, FAULT_REQUEST))
    return;

  g_autofree char *limit =
      g_format_size_full (device_get_number (result->device, "CL_DEVICE_GLOBAL_MEM_SIZE"), G_FORMAT_SIZE_IEC_UNITS);
  if (strstr (result->error->message, limit) == NULL)
    return;

  g_autofree char *refusal = result->error->message;
  result->error->message =
      g_strdup_printf (_ ("%s\nLooking for races takes about 50 bytes for each byte of a buffer, so this machine can "
                          "check %s. Give the experiment smaller [check] sizes."),
                       refusal, limit);
}

Result *
check_perform (const Request *request, Engine *engine, GCancellable *cancellable)
{
  gint64 start = g_get_monotonic_time ();
  tell (request, _ ("Building for the simulator…"));
  Result *result = simulate (request, TRUE, engine, cancellable);

  if (result->simulator_failed)
    {
      g_autoptr (Result) broken = result;
      tell (request, _ ("Checking again, without the search for uninitialised values…"));
      result = simulate (request, FALSE, engine, cancellable);
      keep_uninitialized (result, broken);
      if (!result->simulator_failed)
        g_ptr_array_add (result->notes,
                         g_strdup (_ ("The simulator's check for uninitialised values could not run on this kernel, "
                                      "which is no fault of the kernel's. The other checks ran without it.")));
    }

  result->goal = GOAL_CHECK;
  add_notes (result, request->experiment);
  explain_memory (result);
  result->total_ms = (double) (g_get_monotonic_time () - start) / 1000;
  return result;
}

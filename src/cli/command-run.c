#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/histograms.h"
#include "cli/keeping.h"
#include "cli/outputs.h"
#include "cli/result-json.h"
#include "cli/result-text.h"
#include "cli/terminal.h"
#include "cli/timings.h"
#include "cli/verdict-text.h"
#include "cli/watcher.h"
#include "engine/goals/bounds.h"
#include "engine/goals/goals.h"

typedef struct
{
  Invocation *invocation;
  const Flags *flags;
  Outputs *outputs;
  Histograms *histograms;
  Timings *timings;
  const char *until;
  gboolean no_check;
  GStrv keep;       /* or NULL */
  Watcher *watcher; /* NULL without --watch */
  Experiment *kept; /* with --keep, the experiment with the expectations that the request lacks */
} Run;

static gboolean
watch_inputs (const Run *run, const Result *result, GError **error)
{
  for (guint i = 0; i < result->watched->len; i++)
    if (!watcher_add (run->watcher, result->watched->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
check_saves_are_not_watched (const Run *run, GError **error)
{
  for (guint i = 0; i < run->outputs->saves->len; i++)
    {
      const char *path = g_array_index (run->outputs->saves, Save, i).path;
      if (watcher_has (run->watcher, path))
        return refuse (
            error, _ ("\"%s\" is an input, so with --watch each run would start another. Save to a different file."),
            path);
    }
  return TRUE;
}

/* Sets @error for a fault of the command's own flags. The result has its own. */
static Result *
perform (const Run *run, Request *request, Goal goal, GError **error)
{
  Invocation *invocation = run->invocation;
  request->goal = goal;

  Result *result = run->watcher ? watcher_perform (run->watcher, request, invocation->engine)
                                : request_perform (request, invocation->engine, invocation->cancellable);

  if (run->watcher && !watch_inputs (run, result, error))
    return result;
  if (result->plan && outputs_resolve (run->outputs, result->plan, run->flags->step, error)
      && histograms_resolve (run->histograms, result->plan, run->flags->step, error)
      && (run->watcher == NULL || check_saves_are_not_watched (run, error)))
    outputs_check_saves (run->outputs, run->kept ?: request->experiment, result, invocation->operands[0], error);
  return result;
}

static gboolean
is_stale (const Run *run)
{
  return run->watcher && watcher_is_stale (run->watcher);
}

/* Planning first finds a wrong --print or --save before a long run, and the files to watch during it. */
static Result *
plan_and_run (const Run *run, Request *request, Build **built, GError **error)
{
  if (run->watcher || outputs_are_wanted (run->outputs) || run->histograms->flags)
    {
      g_autoptr (Result) planned = perform (run, request, GOAL_PLAN, error);
      *built = planned->built && planned->build ? build_ref (planned->build) : NULL;
      if (*error || planned->error || is_stale (run))
        return g_steal_pointer (&planned);

      /* Read again, such sources would count as new, and be built again. */
      if (planned->build->sources->incomplete)
        request->build.sources = sources_ref (planned->build->sources);
    }
  return perform (run, request, GOAL_RUN, error);
}

static gboolean
watch_own_files (const Run *run, const char *path, GError **error)
{
  g_autofree char *sibling = experiment_get_sibling_path (path);
  return watcher_add (run->watcher, path, error)
         && (run->flags->no_experiment || watcher_add (run->watcher, sibling, error));
}

static Result *
check_bounds (const Run *run, Result *result, const Request *request)
{
  const Invocation *invocation = run->invocation;
  if (run->no_check)
    return bounds_leave_out (result, _ ("--no-check was given."));
  if (run->watcher)
    return watcher_check_bounds (run->watcher, result, request, invocation->engine);
  return bounds_check (result, request, invocation->engine, BOUNDS_ON_SAME_WORKER, invocation->cancellable);
}

static void
keep_result (const Run *run, const Result *result, GError **error)
{
  if (!result_has_only_mismatches (result))
    terminal_line (stderr, STYLE_WARNING, "%s", _ ("A run with a finding is not kept."));
  else if (!g_cancellable_is_cancelled (run->invocation->cancellable)
           && keeping_finish (run->kept, result, run->keep, run->invocation->operands[0], error))
    flags_note_saved (run->flags);
}

/* @document is NULL for text. */
static void
report_run (const Run *run, const Result *result, const Build *built, json_object *document)
{
  if (document)
    {
      json_object_object_add (document, "built", json_object_new_boolean (built != NULL));
      json_set_text (document, "bounds", bounds_get_name (result->bounds));
      result_json_add_build (document, result);
      result_json_add_run (document, result, run->outputs->slices);
    }
  else
    {
      result_text_print_diagnostics (result, run->flags->log, stderr);
      result_text_print_run (result, run->outputs->slices);
    }
  timings_report (run->timings, result, built ? built->time_ms : 0, document);
  histograms_report (run->histograms, result, document);
  terminal_flush ();
}

static int
run_once (Run *run)
{
  const char *path = run->invocation->operands[0];
  g_autoptr (json_object) document = result_json_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Request) request = NULL;

  json_set_text (document, "bounds", bounds_get_name (BOUNDS_UNKNOWN));
  if (run->watcher == NULL || watch_own_files (run, path, &error))
    request = flags_make_request (run->flags, GOAL_RUN, run->invocation->operands, &error);
  if (request == NULL || !timings_apply (run->timings, request, &error))
    return invocation_finish (run->invocation, document, error);

  g_autoptr (Experiment) kept = run->keep ? keeping_begin (request, run->keep, path, &error) : NULL;
  if (error)
    return invocation_finish (run->invocation, document, error);

  run->kept = kept;
  request->plan.until = g_strdup (run->until);
  result_text_print_experiment (request->experiment, path);

  g_autoptr (Build) built = NULL;
  g_autoptr (Result) plain = plan_and_run (run, request, &built, &error);
  if (is_stale (run))
    return 0;
  if (error == NULL && plain->buffers->len > 0)
    outputs_save (run->outputs, plain, &error);

  /* Text shows the result at once. JSON is one object, so it waits for the verdict. */
  if (!run->invocation->json)
    report_run (run, plain, built, NULL);
  g_autoptr (Result) result = check_bounds (run, plain, request);
  if (error == NULL && kept && result->buffers->len > 0)
    keep_result (run, result, &error);
  if (run->invocation->json)
    report_run (run, result, built, document);
  else
    verdict_text_print (result, &error);
  return invocation_finish (run->invocation, document, error ? error : result->error);
}

static int
watch (Run *run)
{
  g_autoptr (GError) error = NULL;
  if (run->keep)
    {
      refuse (&error, _ ("With --watch, --keep would call every result right. Use one or the other."));
      return invocation_finish (run->invocation, NULL, error);
    }

  g_autoptr (Watcher) watcher = watcher_new (run->invocation->cancellable, &error);
  if (watcher == NULL)
    return invocation_finish (run->invocation, NULL, error);

  run->watcher = watcher;
  int status;
  do
    {
      status = run_once (run);
      if (!run->invocation->json && !is_stale (run) && !g_cancellable_is_cancelled (run->invocation->cancellable))
        terminal_line (stderr, STYLE_DIM, "%s\n", _ ("Waiting for a save. Ctrl+C stops."));
    }
  while (terminal_flush () && watcher_wait (watcher));
  return status;
}

int
command_run (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD | FLAGS_LAUNCH);
  g_autoptr (Outputs) outputs = outputs_new (invocation);
  g_autoptr (Histograms) histograms = histograms_new (invocation);
  g_autoptr (Timings) timings = timings_new (invocation);
  gboolean watching = FALSE, no_check = FALSE;
  g_autofree char *until = NULL;
  g_auto (GStrv) keep = NULL;
  const GOptionEntry entries[] = {
    { "watch", 0, 0, G_OPTION_ARG_NONE, &watching, N_ ("Run again whenever a file that it reads is saved") },
    { "no-check", 0, 0, G_OPTION_ARG_NONE, &no_check, N_ ("Leave out the check of bounds that follows the run") },
    { "until", 0, 0, G_OPTION_ARG_STRING, &until, N_ ("End the run after this step"), N_ ("STEP") },
    { "keep", 0, 0, G_OPTION_ARG_STRING_ARRAY, &keep,
      N_ ("Keep this buffer as the expected one, and save the experiment"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  Run run = { invocation, flags, outputs, histograms, timings, until, no_check, keep };
  return watching ? watch (&run) : run_once (&run);
}

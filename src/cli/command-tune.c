#include <glib/gi18n.h>
#include <math.h>
#include <unistd.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/keeping.h"
#include "cli/result-text.h"
#include "cli/terminal.h"
#include "cli/tune-output.h"

/* Shows each new best, and on a terminal how far the search is. */
static void
show_progress (TuneTrial *trial, gpointer data)
{
  double *best_ms = data;
  if (trial->is_finalist)
    return;

  if (trial->message == NULL && trial->time_ms < *best_ms)
    {
      g_autofree char *values = tune_trial_describe (trial);
      g_autofree char *time = measurement_format_time (trial->time_ms);
      terminal_line (stderr, STYLE_DIM, _ ("Variant %u is the fastest so far, at %s: %s"), trial->number + 1, time,
                     values);
      *best_ms = trial->time_ms;
    }
  if (isatty (STDERR_FILENO))
    fprintf (stderr, "%u/%u\r", tune_space_count_tried (trial->space, trial->number + 1), trial->space->n_variants);
}

static void
print_tuning (const Tuning *tuning, gboolean all, gboolean log)
{
  const Result *first = tuning->first;
  if (first && log)
    result_text_print_log (first, stderr);
  if (first && tuning->space == NULL)
    result_text_print_diagnostics (first, FALSE, stderr);
  if (tuning->trials->len == 0)
    return;

  if (isatty (STDERR_FILENO))
    fprintf (stderr, "%24s\r", "");
  g_autofree char *guesses = plan_describe_guesses (first->plan);
  if (guesses)
    terminal_line (stderr, STYLE_DIM, _ ("The start was guessed as %s. Tune at the sizes that you will use."), guesses);
  tune_output_print (tuning, all);
  for (guint i = 0; i < tuning->notes->len; i++)
    terminal_line (stderr, STYLE_WARNING, "%s", (const char *) tuning->notes->pdata[i]);
}

static gboolean
write_winner (const TuneTrial *best, Experiment *experiment, const char *path, GError **error)
{
  g_autofree char *target = tune_trial_apply (best, experiment, error) ? keeping_save (experiment, path, error) : NULL;
  g_autofree char *values = tune_trial_describe (best);
  if (target)
    terminal_line (stderr, STYLE_DIM, best->is_start ? _ ("%s keeps %s.") : _ ("%s now has %s."), target, values);
  return target != NULL;
}

int
command_tune (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD | FLAGS_LAUNCH);
  g_auto (GStrv) vary = NULL;
  gboolean writes = FALSE, all = FALSE;
  int seed = 0;
  double best_ms = INFINITY;
  TuneOptions options = { .budget = NAN, .report = show_progress, .report_data = &best_ms };
  const GOptionEntry entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &vary, N_ ("Values to try for a param, or else for a macro"),
      N_ ("NAME=A,B,C") },
    { "keep-local", 0, 0, G_OPTION_ARG_NONE, &options.keep_local, N_ ("Do not search work-group sizes") },
    { "exhaustive", 0, 0, G_OPTION_ARG_NONE, &options.exhaustive,
      N_ ("Try every variant, with no time limit unless --budget is given") },
    { "budget", 0, 0, G_OPTION_ARG_DOUBLE, &options.budget,
      N_ ("End after about this long (default 60; 0 is no limit)"), N_ ("SECONDS") },
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, N_ ("Start the search from another sample"), "N" },
    { "write", 0, 0, G_OPTION_ARG_NONE, &writes, N_ ("Put the winner into the experiment") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("List every variant that was tried") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;
  options.vary = (const char *const *) vary;
  options.step = flags->step;
  if (isnan (options.budget))
    options.budget = options.exhaustive ? 0 : TUNE_DEFAULT_BUDGET;
  options.seed = (guint32) seed;

  const char *path = invocation->operands[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (json_object) document = json_object_new_object ();
  json_object_object_add (document, "best", NULL);
  json_ensure_array (document, "trials");

  g_autoptr (Request) request = flags_make_request (flags, GOAL_RUN, invocation->operands, &error);
  if (request && options.budget < 0)
    refuse (&error, _ ("--budget takes a number of seconds, such as 30, or 0 for no limit."));
  if (error || (writes && !keeping_check_target (request->experiment, "--write", path, &error)))
    return invocation_finish (invocation, document, error);
  result_text_print_experiment (request->experiment, path);

  g_autoptr (Tuning) tuning = tune_perform (request, &options, invocation->engine, invocation->cancellable);
  if (invocation->json)
    tune_output_add_json (document, tuning);
  else
    print_tuning (tuning, all, flags->log);
  if (writes && tuning->error == NULL && tuning_check_usable (tuning, &error)
      && write_winner (tuning->best, request->experiment, path, &error))
    flags_note_saved (flags);
  return invocation_finish (invocation, document, error ?: tuning->error);
}

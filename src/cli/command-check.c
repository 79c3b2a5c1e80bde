#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/outputs.h"
#include "cli/result-json.h"
#include "cli/result-text.h"
#include "cli/terminal.h"
#include "cli/verdict-text.h"
#include "engine/goals/goals.h"
#include "engine/run/verdict.h"

/* Each sentence replaces the last, on one line. */
static void
show_progress (const char *sentence, gpointer unused)
{
  fputs ("\r\033[K", stderr);
  terminal_print (stderr, STYLE_DIM, "%s", sentence);
}

static Result *
perform (Invocation *invocation, Request *request)
{
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    request->progress.func = show_progress;
  Result *result = request_perform (request, invocation->engine, invocation->cancellable);
  if (request->progress.func)
    show_progress ("", NULL);
  return result;
}

int
command_check (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD | FLAGS_LAUNCH);
  g_autoptr (Outputs) outputs = outputs_new (invocation);
  gboolean full = FALSE, bounds = FALSE;
  const GOptionEntry entries[] = {
    { "full", 0, 0, G_OPTION_ARG_NONE, &full,
      N_ ("Check at the full sizes, and ignore the experiment's [check] group") },
    { "bounds", 0, 0, G_OPTION_ARG_NONE, &bounds, N_ ("Look only for accesses outside arrays, at full size") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  g_autoptr (json_object) document = result_json_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Request) request =
      flags_make_request (flags, bounds ? GOAL_BOUNDS : GOAL_CHECK, invocation->operands, &error);
  if (request == NULL)
    return invocation_finish (invocation, document, error);

  request->check.full = full;
  result_text_print_experiment (request->experiment, invocation->operands[0]);
  g_autoptr (Result) result = perform (invocation, request);
  if (result->buffers->len > 0 && outputs_resolve (outputs, result->plan, flags->step, &error))
    outputs_save (outputs, result, &error);

  if (invocation->json)
    {
      result_json_add_build (document, result);
      result_json_add_run (document, result, outputs->slices);
    }
  else
    {
      result_text_print_diagnostics (result, flags->log, stderr);
      result_text_print_run (result, outputs->slices);
      verdict_text_print (result, &error);
      if (result->error == NULL && result->unchecked->len == 0)
        terminal_line (stdout, STYLE_STRONG, "%s", _ ("No finding."));
    }
  if (error == NULL && result->error == NULL)
    verdict_check_complete (result, &error);
  return invocation_finish (invocation, document, error ? error : result->error);
}

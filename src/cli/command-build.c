#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/safe-write.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/result-json.h"
#include "cli/result-text.h"
#include "cli/terminal.h"
#include "engine/goals/build-all.h"
#include "engine/goals/goals.h"

typedef struct
{
  Invocation *invocation;
  const Flags *flags;
  json_object *document;
  char *output;
  gboolean library, code, all_devices, each;
} Job;

/* "-o a.cl b.cl" is a slip that would cost a source. */
static gboolean
check_output (const Job *job, GError **error)
{
  if (job->output == NULL)
    return TRUE;
  if (job->all_devices || job->each)
    return refuse (error, _ ("-o saves one program for one device. Leave out --all-devices and --each."));

  GStatBuf status;
  return g_stat (job->output, &status) != 0 || status.st_size == 0 || sources_read_form (job->output) == SOURCE_BINARY
         || refuse (error, _ ("%s exists, and is not a saved binary. Give -o another name, or delete it."),
                    job->output);
}

static gboolean
save (const Job *job, const Result *result, GError **error)
{
  for (guint i = 0; i < result->watched->len; i++)
    if (files_are_same (result->watched->pdata[i], job->output))
      return refuse (error, _ ("%s is an input of this build, and would be lost. Give -o another name."), job->output);
  if (!safe_write (job->output, result->binary, error))
    return FALSE;

  if (!job->invocation->json)
    terminal_line (stderr, STYLE_DIM, _ ("Saved %s for %s."), job->output, result->device->title);
  return TRUE;
}

/* The code has stdout to itself, so that it can be sent to a file. */
static void
show (const Job *job, const Result *result, json_object *document)
{
  if (job->invocation->json)
    {
      result_json_add_build (document, result);
      return;
    }

  FILE *stream = job->code && !job->all_devices ? stderr : stdout;
  result_text_print_diagnostics (result, job->flags->log, stream);
  if (result->code)
    terminal_print (stdout, STYLE_PLAIN, "%s", result->code->text);
  else if (!job->code)
    result_text_print_kernels (result);
}

static gboolean
build_on_one (const Job *job, Request *request, GError **error)
{
  Invocation *invocation = job->invocation;
  request->goal = job->code ? GOAL_CODE : job->output ? GOAL_BINARY : GOAL_BUILD;
  g_autoptr (Result) result = request_perform (request, invocation->engine, invocation->cancellable);
  show (job, result, job->document);

  if (result->code && job->output)
    {
      request->goal = GOAL_BINARY;
      request->build.sources = sources_ref (result->build->sources);
      result_unref (result);
      result = request_perform (request, invocation->engine, invocation->cancellable);
    }
  if (result->error == NULL)
    return job->output == NULL || save (job, result, error);
  g_propagate_error (error, g_error_copy (result->error));
  return FALSE;
}

static void
show_one_of_all (const Job *job, const Result *result)
{
  if (job->invocation->json)
    {
      json_object *entry = json_append_object (json_ensure_array (job->document, "builds"));
      json_object_object_add (entry, "ok", json_object_new_boolean (result->error == NULL));
      show (job, result, entry);
      if (result->error)
        json_set_text (json_ensure_object (entry, "error"), "message", result->error->message);
      return;
    }

  terminal_print (stdout, STYLE_STRONG, "%s (%s): ", result->device->title, result->device->driver);
  if (result->error)
    terminal_line (stdout, STYLE_ERROR, "%s", result->error->message);
  else
    terminal_line (stdout, STYLE_PLAIN, _ ("built in %.0f ms"), result->build->time_ms);
  show (job, result, NULL);
  terminal_write ("\n", 1);
}

static gboolean
build_on_all (const Job *job, Request *request, GError **error)
{
  request->goal = job->code ? GOAL_CODE : GOAL_BUILD;
  g_autoptr (GPtrArray) results = build_all (request, job->invocation->engine, job->invocation->cancellable, error);
  if (results == NULL)
    return FALSE;

  const GError *gravest = NULL;
  guint n_failed = 0;
  for (guint i = 0; i < results->len; i++)
    {
      const Result *result = results->pdata[i];
      show_one_of_all (job, result);
      n_failed += result->error != NULL;
      gravest = fault_exit_status (result->error) > fault_exit_status (gravest) ? result->error : gravest;
    }

  if (gravest)
    g_set_error (error, gravest->domain, gravest->code,
                 ngettext ("It failed on %u of %u device.", "It failed on %u of %u devices.", results->len), n_failed,
                 results->len);
  return gravest == NULL;
}

static gboolean
build (const Job *job, char *const *paths, GError **error)
{
  g_autoptr (Request) request = flags_make_request (job->flags, GOAL_BUILD, paths, error);
  if (request == NULL)
    return FALSE;

  request->build.as_library = job->library;
  result_text_print_experiment (request->experiment, paths[0]);
  return job->all_devices ? build_on_all (job, request, error) : build_on_one (job, request, error);
}

/* One error tells of all the files, with the status of the gravest. */
static GError *
build_each (const Job *job)
{
  GError *failure = NULL;
  for (char **path = job->invocation->operands; *path && !g_cancellable_is_cancelled (job->invocation->cancellable);
       path++)
    {
      g_autoptr (GError) error = NULL;
      if (build (job, (char *[]){ *path, NULL }, &error))
        continue;
      if (failure == NULL)
        failure = g_steal_pointer (&error);
      else if (strstr (failure->message, error->message) == NULL)
        {
          const GError *gravest = fault_exit_status (error) > fault_exit_status (failure) ? error : failure;
          GError *both = g_error_new (gravest->domain, gravest->code, "%s\n%s", failure->message, error->message);
          g_error_free (failure);
          failure = both;
        }
    }
  return failure;
}

static GError *
perform (const Job *job)
{
  GError *error = NULL;
  if (job->all_devices && job->flags->device)
    refuse (&error, _ ("-d chooses one device, and --all-devices every one. Leave out one of them."));
  else if (check_output (job, &error) && job->each)
    error = build_each (job);
  else if (error == NULL)
    build (job, job->invocation->operands, &error);
  return error;
}

int
command_build (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD);
  g_autoptr (json_object) document = result_json_new ();
  Job job = { invocation, flags, document };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &job.output, N_ ("Save the binary, for this device and driver"),
      N_ ("FILE") },
    { "library", 0, 0, G_OPTION_ARG_NONE, &job.library, N_ ("Make a library, to be linked into other programs") },
    { "code", 0, 0, G_OPTION_ARG_NONE, &job.code, N_ ("Show the compiled code: PTX or LLVM IR") },
    { "all-devices", 0, 0, G_OPTION_ARG_NONE, &job.all_devices, N_ ("Build on every device, side by side") },
    { "each", 0, 0, G_OPTION_ARG_NONE, &job.each, N_ ("Build each file on its own, and link nothing") },
    G_OPTION_ENTRY_NULL,
  };
  if (invocation_parse (invocation, entries))
    {
      g_autoptr (GError) error = perform (&job);
      invocation->status = invocation_finish (invocation, document, error);
    }
  g_free (job.output);
  return invocation->status;
}

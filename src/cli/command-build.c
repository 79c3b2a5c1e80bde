#include "base/fault.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/result-json.h"
#include "cli/result-text.h"

static gboolean
build_file (Invocation *invocation, const Flags *flags, const char *path, json_object *document, GError **error)
{
  g_autoptr (Request) request = flags_make_request (flags, GOAL_BUILD, path, error);
  if (request == NULL)
    return FALSE;

  result_text_print_experiment (request->experiment, path);
  g_autoptr (Result) result = request_perform (request, invocation->engine, invocation->cancellable);

  if (invocation->json)
    result_json_add_build (document, result);
  else
    {
      result_text_print_diagnostics (result, stdout);
      result_text_print_kernels (result);
    }

  if (result->error)
    g_propagate_error (error, g_error_copy (result->error));
  return result->error == NULL;
}

int
command_build (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD);
  int status;
  if (!invocation_parse (invocation, &status))
    return status;

  g_autoptr (json_object) document = result_json_new ();
  g_autoptr (GError) failure = NULL;

  for (char **path = invocation->operands; *path && !g_cancellable_is_cancelled (invocation->cancellable); path++)
    {
      g_autoptr (GError) error = NULL;
      if (build_file (invocation, flags, *path, document, &error))
        continue;
      if (failure == NULL)
        failure = g_steal_pointer (&error);
      else if (strstr (failure->message, error->message) == NULL)
        {
          /* One error tells of all the files, with the status of the gravest. */
          const GError *gravest = fault_exit_status (error) > fault_exit_status (failure) ? error : failure;
          GError *both = g_error_new (gravest->domain, gravest->code, "%s\n%s", failure->message, error->message);
          g_error_free (failure);
          failure = both;
        }
    }
  return invocation_finish (invocation, document, failure);
}

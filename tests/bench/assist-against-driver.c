/* Usage: assist-against-driver DEVICE FILE…
 *
 * Of each file that the driver builds, opcl-assist must report no error, and the same kernels with the same parameters.
 * Prints each disagreement, and the counts. */

#include <stdlib.h>

#include "engine/assist/assistant.h"
#include "engine/goals/goals.h"
#include "engine/run/request.h"

typedef struct
{
  guint files, built, false_errors, kernels, parameters, resolved, disagreements;
} Tally;

/* piglit's files state their options in a comment. */
static Experiment *
read_experiment (const char *path)
{
  Experiment *experiment = experiment_new (path);
  g_autofree char *text = NULL;
  g_file_get_contents (path, &text, NULL, NULL);
  g_auto (GStrv) parts = g_regex_split_simple ("^build_options *: *([^#\n]*)", text ? text : "", G_REGEX_MULTILINE, 0);
  if (g_strv_length (parts) > 1)
    experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), g_strstrip (parts[1]), NULL);
  return experiment;
}

/* A driver gives a typedef's name only, so there the types cannot be compared. */
static gboolean
agrees (const Parameter *theirs, const ResolvedParameter *ours, Tally *counts)
{
  counts->parameters++;
  counts->resolved += theirs->type == NULL && ours->type != NULL;
  if (!g_str_equal (theirs->name, ours->name) || theirs->is_pointer != ours->is_pointer)
    return FALSE;
  if (ours->object != OBJECT_NONE)
    return g_str_equal (theirs->type_name, ours->type_name);
  return theirs->address == ours->address && (!ours->is_pointer || theirs->is_const == ours->is_const)
         && (theirs->type == NULL || theirs->type == ours->type);
}

static gboolean
is_same_kernel (const Kernel *kernel, const Signature *signature, Tally *counts)
{
  gboolean same = kernel && kernel->parameters->len == signature->parameters.len;
  for (guint i = 0; same && i < signature->parameters.len; i++)
    same = agrees (&g_array_index (kernel->parameters, Parameter, i), &signature->parameters.items[i], counts);
  return same;
}

static void
compare (const char *path, const Build *build, Assistant *assistant, Device *device, Tally *counts)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = assistant_diagnose (assistant, build->sources, device, NULL, &error);
  g_autoptr (SignatureList) signatures =
      problems ? assistant_find_signatures (build->sources, device, NULL, &error) : NULL;
  if (signatures == NULL || signatures->kernels.len != build->kernels->len)
    {
      g_print ("%s: %s\n", path, error ? error->message : "the numbers of kernels differ");
      counts->disagreements++;
      return;
    }

  for (guint i = 0; i < problems->len; i++)
    if (((Problem *) problems->pdata[i])->diagnostic->severity == SEVERITY_ERROR)
      {
        g_autofree char *line = diagnostic_to_string (((Problem *) problems->pdata[i])->diagnostic);
        g_print ("%s\n", line);
        counts->false_errors++;
        break;
      }

  for (guint i = 0; i < signatures->kernels.len; i++, counts->kernels++)
    {
      const Signature *signature = &signatures->kernels.items[i];
      if (is_same_kernel (build_find_kernel (build, signature->name), signature, counts))
        continue;
      g_print ("%s: kernel %s differs\n", path, signature->name);
      counts->disagreements++;
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (Engine) engine = engine_new ();
  g_autoptr (Assistant) assistant = assistant_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Device) device = argc > 2 ? engine_find_device (engine, argv[1], NULL, &error) : NULL;
  if (device == NULL)
    {
      g_printerr ("%s\n", error ? error->message : "Usage: assist-against-driver DEVICE FILE...");
      return EXIT_FAILURE;
    }

  Tally counts = { 0 };
  for (char **path = argv + 2; *path; path++, counts.files++)
    {
      g_autoptr (Experiment) experiment = read_experiment (*path);
      g_autoptr (Request) request = request_new (GOAL_BUILD, &(Context){ device }, experiment);
      g_autoptr (Result) result = request_perform (request, engine, NULL);
      if (result->build == NULL || !result->build->ok)
        continue;
      counts.built++;
      compare (*path, result->build, assistant, device, &counts);
    }

  engine_shut_down (engine);
  g_print ("%u files, of which the driver builds %u; %u with a false error\n", counts.files, counts.built,
           counts.false_errors);
  g_print ("%u kernels with %u parameters, of which only opcl-assist resolves %u; %u disagreements\n", counts.kernels,
           counts.parameters, counts.resolved, counts.disagreements);
  return counts.built == 0 || counts.false_errors + counts.disagreements > 0;
}

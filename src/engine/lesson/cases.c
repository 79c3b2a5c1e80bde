#include "engine/lesson/cases.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/words.h"

#define RANDOM "random:"
#define MAX_ERRORS 3

/* The source that a case's experiment names. It is no file: the request carries its text. */
#define SOURCE "your-answer.cl"

static gboolean
set_params (Experiment *experiment, const char *settings, GError **error)
{
  /* A comma that no "NAME=" follows belongs to the value. */
  g_auto (GStrv) parts = g_regex_split_simple (",(?=\\s*\\w+\\s*=)", settings, G_REGEX_RAW, 0);
  g_auto (GStrv) params = experiment_list_names (experiment, GROUP_PARAMS);
  for (char **part = parts; *settings && *part; part++)
    {
      g_auto (GStrv) sides = g_strsplit (*part, "=", 2);
      if (g_strv_length (sides) < 2)
        return refuse (error, _ ("\"%s\" is not a case. Write them as in try=n=1; n=257,group=16."), settings);
      if (!g_strv_contains ((const char *const *) params, g_strstrip (sides[0])))
        {
          g_autofree char *hint = word_suggest (sides[0], (const char *const *) params);
          return refuse (error, _ ("A case can only change a param, and [params] has no \"%s\". %s"), sides[0], hint);
        }
      if (!experiment_set (experiment, param_field (sides[0]), sides[1], error))
        return FALSE;
    }
  return TRUE;
}

static void
add_seeds (Experiment *experiment, GroupKind kind, GRand *random)
{
  g_autofree Field *fields = experiment_list_fields (experiment, kind, NULL);
  for (const Field *field = fields; field->key; field++)
    {
      const char *spec = experiment_get (experiment, *field);
      if (g_ascii_strncasecmp (spec, RANDOM, strlen (RANDOM)) != 0 || strchr (spec + strlen (RANDOM), ':'))
        continue;
      g_autofree char *seeded = g_strdup_printf ("%s:%u", spec, g_rand_int (random));
      experiment_set (experiment, *field, seeded, NULL);
    }
}

Experiment *
cases_make_experiment (const Experiment *lesson, const char *settings, guint place, guint32 seed, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_copy (lesson);
  if (!set_params (experiment, settings, error))
    return NULL;

  g_autoptr (GRand) random = g_rand_new_with_seed_array ((const guint32[]){ seed, place }, 2);
  add_seeds (experiment, GROUP_BUFFER, random);
  add_seeds (experiment, GROUP_STEP, random);
  experiment_remove (experiment, group_field (GROUP_CHECK, NULL));
  experiment_remove_from_buffers (experiment, BUFFER_WHEN);
  experiment_set (experiment, experiment_field (EXPERIMENT_SOURCE), SOURCE, NULL);

  /* Otherwise a reference kernel would be looked for in the answer. */
  if (!experiment_get (experiment, experiment_field (EXPERIMENT_REFERENCE)))
    experiment_set (experiment, experiment_field (EXPERIMENT_REFERENCE), LESSON_SOLUTION, NULL);
  return g_steal_pointer (&experiment);
}

GStrv
cases_take_references (Experiment *experiment)
{
  g_auto (GStrv) steps = experiment_list_names (experiment, GROUP_REFERENCE);
  const char *file = experiment_get (experiment, experiment_field (EXPERIMENT_REFERENCE));
  const char *options = experiment_get (experiment, experiment_field (EXPERIMENT_REFERENCE_OPTIONS));
  gboolean is_solution = steps[0] == NULL && options == NULL && g_str_equal (file, LESSON_SOLUTION);

  g_autoptr (GStrvBuilder) taken = g_strv_builder_new ();
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_BUFFER);
  for (char **name = names; *name; name++)
    {
      const char *expect = experiment_get (experiment, buffer_field (*name, BUFFER_EXPECT));
      if (is_solution && expect && g_ascii_strcasecmp (expect, "reference") == 0)
        {
          experiment_remove (experiment, buffer_field (*name, BUFFER_EXPECT));
          g_strv_builder_add (taken, *name);
        }
    }
  return g_strv_builder_end (taken);
}

Request *
cases_make_request (const Experiment *experiment, GBytes *text, Device *device, double timeout)
{
  g_autoptr (GHashTable) unsaved = unsaved_new ();
  g_hash_table_insert (unsaved, g_build_filename (experiment_get_folder (experiment), SOURCE, NULL),
                       g_bytes_ref (text));
  Request *request = request_new (GOAL_CHECK, &(Context){ device, .unsaved = unsaved, .timeout = timeout }, experiment);
  request->check.counts = request->check.refuses_native = TRUE;
  return request;
}

/* The file that the message may start with is none that the student knows. */
static char *
describe_failure (const GError *error, guint *line)
{
  g_auto (GStrv) parts = g_strsplit (error->message, SOURCE ":", 2);
  if (g_strv_length (parts) < 2)
    return g_strdup (error->message);
  if (line)
    *line = (guint) g_ascii_strtoull (parts[1], NULL, 10);
  return g_strdup_printf (_ ("Line %s"), parts[1]);
}

char *
cases_describe_error (const Result *result, guint *line)
{
  if (result->build == NULL || result->build->ok)
    return describe_failure (result->error, line);

  GString *text = g_string_new (result->error->message);
  for (guint i = 0, n_errors = 0; i < result->build->diagnostics->len && n_errors < MAX_ERRORS; i++)
    {
      const Diagnostic *diagnostic = result->build->diagnostics->pdata[i];
      if (diagnostic->severity != SEVERITY_ERROR)
        continue;
      if (n_errors++ == 0 && line)
        *line = diagnostic->line;
      g_string_append_c (text, '\n');
      if (diagnostic->line > 0)
        g_string_append_printf (text, _ ("Line %u: %s"), diagnostic->line, diagnostic->message);
      else
        g_string_append (text, diagnostic->message);
    }
  return g_string_free (text, FALSE);
}

#include "cli/keeping.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/safe-write.h"
#include "cli/terminal.h"
#include "engine/testing/keep.h"

static char *
get_target (const Experiment *experiment, const char *path)
{
  const char *own = experiment_get_path (experiment);
  return own ? g_strdup (own) : experiment_get_sibling_path (path);
}

gboolean
keeping_check_target (const Experiment *experiment, const char *flag, const char *path, GError **error)
{
  g_autofree char *target = get_target (experiment, path);
  return experiment_get_path (experiment) || !g_file_test (target, G_FILE_TEST_EXISTS)
         || refuse (error, _ ("%s would replace %s, which this run ignores. Leave out --no-experiment."), flag, target);
}

char *
keeping_save (const Experiment *experiment, const char *path, GError **error)
{
  g_autofree char *target = get_target (experiment, path);
  gboolean was_edited;
  g_autoptr (Experiment) merged = experiment_merge_with_file (experiment, target, &was_edited, error);
  g_autofree char *text = merged ? experiment_to_text (merged) : NULL;
  if (text == NULL || !safe_write_text (target, text, error))
    return NULL;
  if (was_edited)
    terminal_line (stderr, STYLE_WARNING, _ ("%s was edited meanwhile. The edit is kept, but has not been run."),
                   target);
  return g_steal_pointer (&target);
}

Experiment *
keeping_begin (Request *request, char *const *names, const char *path, GError **error)
{
  if (!keeping_check_target (request->experiment, "--keep", path, error))
    return NULL;

  Experiment *experiment = experiment_copy (request->experiment);
  for (; *names; names++)
    experiment_remove (request->experiment, buffer_field (*names, BUFFER_EXPECT));
  return experiment;
}

gboolean
keeping_finish (Experiment *experiment, const Result *result, char *const *names, const char *path, GError **error)
{
  for (guint i = 0; names[i]; i++)
    if (plan_find_buffer (result->plan, NULL, names[i], error) < 0)
      return FALSE;

  /* Which files may be replaced depends on what the experiment says by now. */
  gboolean was_edited;
  g_autofree char *own = get_target (experiment, path);
  g_autoptr (Experiment) current = experiment_merge_with_file (experiment, own, &was_edited, error);
  if (current == NULL)
    return FALSE;

  g_autoptr (GPtrArray) specs = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; names[i]; i++)
    {
      char *spec = keep_write (current, result, names[i], error);
      g_ptr_array_add (specs, spec);
      if (spec == NULL || !keep_record (experiment, result, names[i], spec, error))
        return FALSE;
    }

  g_autofree char *target = keeping_save (experiment, path, error);
  for (guint i = 0; target && names[i]; i++)
    terminal_line (stderr, STYLE_DIM, _ ("%s now expects %s in \"%s\"."), target, (char *) specs->pdata[i], names[i]);
  return target != NULL;
}

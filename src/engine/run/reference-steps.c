#include "engine/run/reference-steps.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/pipeline.h"

static gboolean
copy_value (Experiment *self, const char *group, const char *key, const char *to_group, const char *to_key,
            GError **error)
{
  g_autofree char *value = experiment_get (self, group, key);
  return value == NULL || experiment_set (self, to_group, to_key, value, error);
}

static gboolean
add_step (Experiment *self, const char *name, GError **error)
{
  g_autofree char *from = g_strconcat ("reference ", name, NULL);
  g_autofree char *to = g_strconcat ("step ", name, NULL);
  g_auto (GStrv) keys = experiment_list_keys (self, from);
  if (!experiment_set (self, to, "kernel", name, error))
    return FALSE;
  for (char **key = keys; *key; key++)
    if (!copy_value (self, from, *key, to, *key, error))
      return FALSE;
  return TRUE;
}

/* A loop goes on repeating the steps whose names the reference uses too. */
static gboolean
replace_steps (Experiment *self, const char *const *names, GError **error)
{
  g_auto (GStrv) old = experiment_list_groups (self, "step");
  for (char **name = old; *name; name++)
    {
      g_autofree char *group = g_strconcat ("step ", *name, NULL);
      if (!g_strv_contains (names, *name))
        pipeline_set_loop (self, *name, NULL);
      experiment_remove_group (self, group);
    }

  for (guint i = 0; names[i]; i++)
    if (!add_step (self, names[i], error))
      return FALSE;
  return TRUE;
}

/* The kernel stands in for a lone step, in its loop too. */
static gboolean
replace_by_kernel (Experiment *self, const char *kernel, GError **error)
{
  g_auto (GStrv) steps = experiment_list_groups (self, "step");
  if (g_strv_length (steps) == 1 && !pipeline_rename (self, "step", steps[0], kernel, error))
    return FALSE;
  return replace_steps (self, (const char *[]){ kernel, NULL }, error);
}

static gboolean
check_lesson (const Experiment *self, GError **error)
{
  g_autofree char *file = experiment_get (self, "experiment", "reference");
  g_autofree char *path = lesson_folders_resolve (file ? file : "", NULL, error);
  return path != NULL;
}

Experiment *
reference_steps_derive (const Experiment *experiment, const char *kernel, GError **error)
{
  g_autoptr (Experiment) self = experiment_copy (experiment);
  g_auto (GStrv) buffers = experiment_list_groups (self, "buffer");
  for (char **name = buffers; *name; name++)
    {
      g_autofree char *group = g_strconcat ("buffer ", *name, NULL);
      experiment_set (self, group, "expect", NULL, NULL);
    }

  g_auto (GStrv) names = experiment_list_groups (self, "reference");
  gboolean ok =
      kernel ? replace_by_kernel (self, kernel, error)
      : names[0]
          ? replace_steps (self, (const char *const *) names, error)
          : experiment_has (self, "experiment", "reference") || experiment_has (self, "experiment", "reference-options")
                || refuse (error, _ ("The experiment has no reference. Write expect=reference:KERNEL, add a "
                                     "[reference KERNEL] group, or write reference=FILE under [experiment]."));
  if (!ok || !check_lesson (self, error) || !copy_value (self, "experiment", "reference", "experiment", "source", error)
      || !copy_value (self, "experiment", "reference-options", "experiment", "options", error))
    return NULL;
  return g_steal_pointer (&self);
}

static gboolean
set_literal (Experiment *self, const char *group, const char *key, const char *text, GError **error)
{
  g_autofree char *escaped = formula_escape (text);
  return experiment_set (self, group, key, escaped, error);
}

/* As it was written where it was, since it may follow a loop's index. @planned is what the plan made of it. */
static gboolean
inherit_value (Experiment *self, const char *group, const char *key, const Experiment *experiment, const PlanStep *from,
               const char *from_key, const char *planned, GError **error)
{
  g_autofree char *from_group = g_strconcat ("step ", from->name, NULL);
  g_autofree char *written = experiment_get (experiment, from_group, from_key);
  return written && *written ? experiment_set (self, group, key, written, error)
                             : set_literal (self, group, key, planned, error);
}

/* Buffers that a step's argument or a guess made get groups, so that the reference finds them by name. */
static gboolean
name_buffers (Experiment *self, const Plan *plan, const PlanStep *step, GError **error)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      if (argument->kind != ARGUMENT_BUFFER || plan_lookup_buffer (plan, argument->spec) >= 0)
        continue;

      const char *name = g_array_index (plan->buffers, PlanBuffer, argument->buffer).name;
      g_autofree char *group = g_strconcat ("buffer ", name, NULL);
      if (!experiment_set (self, group, "shape", NULL, error) || !experiment_set (self, group, "format", NULL, error)
          || !experiment_set (self, group, "columns", NULL, error)
          || !set_literal (self, group, "data", argument->spec, error))
        return FALSE;
    }
  return TRUE;
}

/* The step called @name, or else the first, among those that have @parameter unless that is NULL. */
static const PlanStep *
find_model (const Plan *plan, const char *name, const char *parameter)
{
  const PlanStep *found = NULL;
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      if ((parameter == NULL || kernel_find_parameter (step->kernel, parameter) >= 0)
          && (found == NULL || g_str_equal (step->name, name)))
        found = step;
    }
  return found;
}

static gboolean
inherit_argument (Experiment *self, const char *name, const char *parameter, const Experiment *experiment,
                  const Plan *plan, GError **error)
{
  const PlanStep *model = find_model (plan, name, parameter);
  if (model == NULL)
    return TRUE;

  g_autofree char *group = g_strconcat ("step ", name, NULL);
  g_autofree char *key = g_strconcat ("arg.", parameter, NULL);
  const PlanArgument *argument =
      &g_array_index (model->arguments, PlanArgument, kernel_find_parameter (model->kernel, parameter));

  /* Without a key, the value is the index or param of that name, which the plan holds for the first pass only. */
  g_autofree char *model_group = g_strconcat ("step ", model->name, NULL);
  if (argument->kind == ARGUMENT_VALUE && !argument->guessed && !experiment_has (experiment, model_group, argument->key)
      && plan_find_loop (plan, (guint) (model - (const PlanStep *) plan->steps->data)))
    {
      g_autofree char *formula = g_strdup_printf ("{%s}", parameter);
      return experiment_set (self, group, key, formula, error);
    }
  if (argument->kind != ARGUMENT_BUFFER)
    return inherit_value (self, group, key, experiment, model, argument->key, argument->spec, error);
  return set_literal (self, group, key, g_array_index (plan->buffers, PlanBuffer, argument->buffer).name, error);
}

static gboolean
inherit_step (Experiment *self, const char *name, const Build *build, const Experiment *experiment, const Plan *plan,
              GError **error)
{
  g_autofree char *group = g_strconcat ("step ", name, NULL);
  const PlanStep *model = find_model (plan, name, NULL);
  g_autofree char *global = range_to_string (&model->global);
  g_autofree char *offset = range_to_string (&model->offset);
  if (!experiment_has (self, group, "global")
      && (!inherit_value (self, group, "global", experiment, model, "global", global, error)
          || (model->offset.dimensions > 0 && !experiment_has (self, group, "offset")
              && !inherit_value (self, group, "offset", experiment, model, "offset", offset, error))))
    return FALSE;

  g_autofree char *kernel_name = NULL;
  if (!experiment_expand (self, group, "kernel", &kernel_name, error))
    return FALSE;
  const Kernel *kernel = build_find_kernel (build, kernel_name ? kernel_name : model->kernel->name);
  for (guint i = 0; kernel && i < kernel->parameters->len; i++)
    {
      const char *parameter = g_array_index (kernel->parameters, Parameter, i).name;
      g_autofree char *by_name = g_strconcat ("arg.", parameter, NULL);
      g_autofree char *by_position = g_strdup_printf ("arg.%u", i);
      if (!experiment_has (self, group, by_name) && !experiment_has (self, group, by_position)
          && !inherit_argument (self, name, parameter, experiment, plan, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
reference_steps_inherit (Experiment *reference, const Build *build, const Experiment *experiment, const Plan *plan,
                         GError **error)
{
  for (guint i = 0; i < plan->steps->len; i++)
    if (!name_buffers (reference, plan, &g_array_index (plan->steps, PlanStep, i), error))
      return FALSE;

  g_auto (GStrv) names = experiment_list_groups (reference, "step");
  for (char **name = names; *name; name++)
    if (!inherit_step (reference, *name, build, experiment, plan, error))
      return FALSE;
  return names[0] || inherit_step (reference, PLAN_DEFAULT_STEP, build, experiment, plan, error);
}

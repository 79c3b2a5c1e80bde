#include "engine/run/reference-steps.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/pipeline.h"

static gboolean
copy_value (Experiment *self, Field from, Field to, GError **error)
{
  const char *value = experiment_get (self, from);
  return value == NULL || experiment_set (self, to, value, error);
}

static gboolean
add_step (Experiment *self, const char *name, GError **error)
{
  g_autofree Field *fields = experiment_list_fields (self, GROUP_REFERENCE, name);
  gboolean ok = experiment_set (self, step_field (name, STEP_KERNEL), name, error);
  for (const Field *field = fields; ok && field->key; field++)
    ok = copy_value (self, *field, (Field){ GROUP_STEP, name, field->key, field->is_argument }, error);
  return ok;
}

/* A loop goes on repeating the steps whose names the reference uses too. */
static gboolean
replace_steps (Experiment *self, const char *const *names, GError **error)
{
  g_auto (GStrv) old = experiment_list_names (self, GROUP_STEP);
  for (char **name = old; *name; name++)
    {
      if (!g_strv_contains (names, *name))
        pipeline_set_loop (self, *name, NULL);
      experiment_remove (self, group_field (GROUP_STEP, *name));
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
  g_auto (GStrv) steps = experiment_list_names (self, GROUP_STEP);
  if (g_strv_length (steps) == 1 && !pipeline_rename (self, GROUP_STEP, steps[0], kernel, error))
    return FALSE;
  return replace_steps (self, (const char *[]){ kernel, NULL }, error);
}

static gboolean
check_lesson (const Experiment *self, GError **error)
{
  const char *file = experiment_get (self, experiment_field (EXPERIMENT_REFERENCE));
  g_autofree char *path = lesson_folders_resolve (file ? file : "", NULL, error);
  return path != NULL;
}

Experiment *
reference_steps_derive (const Experiment *experiment, const char *kernel, GError **error)
{
  g_autoptr (Experiment) self = experiment_copy (experiment);
  experiment_remove_from_buffers (self, BUFFER_EXPECT);

  g_auto (GStrv) names = experiment_list_names (self, GROUP_REFERENCE);
  gboolean ok =
      kernel     ? replace_by_kernel (self, kernel, error)
      : names[0] ? replace_steps (self, (const char *const *) names, error)
                 : experiment_get (self, experiment_field (EXPERIMENT_REFERENCE))
                       || experiment_get (self, experiment_field (EXPERIMENT_REFERENCE_OPTIONS))
                       || refuse (error, _ ("The experiment has no reference. Write expect=reference:KERNEL, add a "
                                            "[reference KERNEL] group, or write reference=FILE under [experiment]."));
  if (!ok || !check_lesson (self, error)
      || !copy_value (self, experiment_field (EXPERIMENT_REFERENCE), experiment_field (EXPERIMENT_SOURCE), error)
      || !copy_value (self, experiment_field (EXPERIMENT_REFERENCE_OPTIONS), experiment_field (EXPERIMENT_OPTIONS),
                      error))
    return NULL;
  return g_steal_pointer (&self);
}

/* Copies the experiment's value as it was written, since it may follow a loop's index. Where none was written, takes
 * @planned, which is what the plan guessed. */
static gboolean
inherit_value (Experiment *self, Field field, const char *written, const char *planned, GError **error)
{
  g_autofree char *escaped = formula_escape (planned);
  return experiment_set (self, field, written && *written ? written : escaped, error);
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
      g_autofree char *data = formula_escape (argument->spec);
      if (!experiment_replace_data (self, name, data, error))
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

  Field field = argument_field (name, parameter);
  const PlanArgument *argument =
      &g_array_index (model->arguments, PlanArgument, kernel_find_parameter (model->kernel, parameter));
  const char *written = experiment_get (experiment, *argument->field);

  /* Without a key, the value is the index or param of that name, which the plan holds for the first pass only. */
  if (argument->kind == ARGUMENT_VALUE && !argument->guessed && written == NULL
      && plan_find_loop (plan, (guint) (model - (const PlanStep *) plan->steps->data)))
    {
      g_autofree char *formula = g_strdup_printf ("{%s}", parameter);
      return experiment_set (self, field, formula, error);
    }
  if (argument->kind != ARGUMENT_BUFFER)
    return inherit_value (self, field, written, argument->spec, error);
  return inherit_value (self, field, NULL, g_array_index (plan->buffers, PlanBuffer, argument->buffer).name, error);
}

static gboolean
inherit_range (Experiment *self, Field field, const char *written, const Range *planned, GError **error)
{
  g_autofree char *text = range_to_string (planned);
  return inherit_value (self, field, written, text, error);
}

static gboolean
inherit_step (Experiment *self, const char *name, const Build *build, const Experiment *experiment, const Plan *plan,
              GError **error)
{
  const PlanStep *model = find_model (plan, name, NULL);
  Field global = step_field (name, STEP_GLOBAL), offset = step_field (name, STEP_OFFSET);
  const char *written_global = experiment_get (experiment, step_field (model->name, STEP_GLOBAL));
  const char *written_offset = experiment_get (experiment, step_field (model->name, STEP_OFFSET));
  if (!experiment_get (self, global)
      && (!inherit_range (self, global, written_global, &model->global, error)
          || (model->offset.dimensions > 0 && !experiment_get (self, offset)
              && !inherit_range (self, offset, written_offset, &model->offset, error))))
    return FALSE;

  g_autofree char *kernel_name = NULL;
  if (!experiment_expand (self, step_field (name, STEP_KERNEL), &kernel_name, error))
    return FALSE;
  const Kernel *kernel = build_find_kernel (build, kernel_name ? kernel_name : model->kernel->name);
  for (guint i = 0; kernel && i < kernel->parameters->len; i++)
    {
      const char *parameter = g_array_index (kernel->parameters, Parameter, i).name;
      g_autofree char *position = g_strdup_printf ("%u", i);
      if (!experiment_get (self, argument_field (name, parameter))
          && !experiment_get (self, argument_field (name, position))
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

  g_auto (GStrv) names = experiment_list_names (reference, GROUP_STEP);
  for (char **name = names; *name; name++)
    if (!inherit_step (reference, *name, build, experiment, plan, error))
      return FALSE;
  return names[0] || inherit_step (reference, PLAN_DEFAULT_STEP, build, experiment, plan, error);
}

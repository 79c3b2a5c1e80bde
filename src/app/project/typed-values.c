#include "app/project/typed-values.h"

#include "engine/experiment/pipeline.h"

void
typed_values_record (TypedValues *self, Field field, const char *value)
{
  g_hash_table_insert (self, field_copy (field), g_strdup (value));
}

gboolean
typed_values_contain (TypedValues *self, Field field)
{
  return g_hash_table_contains (self, &field);
}

void
typed_values_move (TypedValues *self, Field group, const char *new_name)
{
  g_autoptr (GList) fields = g_hash_table_get_keys (self);
  for (const GList *each = fields; each; each = each->next)
    {
      Field field = *(Field *) each->data;
      if (!field_equal (group_field (field.kind, field.name), group))
        continue;
      field.name = new_name;
      if (new_name)
        typed_values_record (self, field, g_hash_table_lookup (self, each->data));
      g_hash_table_remove (self, each->data);
    }
}

GStrv
steps_list (const Experiment *experiment)
{
  g_auto (GStrv) steps = pipeline_list (experiment, GROUP_STEP);
  return steps[0] ? g_steal_pointer (&steps) : g_strdupv ((char *[]){ PLAN_DEFAULT_STEP, NULL });
}

const Kernel *
step_find_kernel (const Experiment *experiment, const char *step, const Build *build)
{
  g_autofree char *name = NULL;
  if (build == NULL || !experiment_expand (experiment, step_field (step, STEP_KERNEL), &name, NULL))
    return NULL;
  if (name == NULL && build->kernels->len == 1)
    return &g_array_index (build->kernels, Kernel, 0);
  return build_find_kernel (build, name ? name : step);
}

Field
step_find_argument (const Experiment *experiment, const char *step, const Kernel *kernel, int position)
{
  g_autofree Field *fields = experiment_list_fields (experiment, GROUP_STEP, step);
  Field found = argument_field (step, g_array_index (kernel->parameters, Parameter, position).name);

  for (const Field *field = fields; field->key; field++)
    if (field->is_argument && kernel_find_parameter (kernel, field->key) == position)
      found = *field;
  return found;
}

static gboolean
fit_arguments (TypedValues *self, Experiment *experiment, const char *step, const Kernel *kernel)
{
  gboolean changed = FALSE;
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, self);
  while (g_hash_table_iter_next (&iter, &key, &value))
    {
      const Field *field = key;
      if (value == NULL || !field_equal (*field, argument_field (step, field->key)))
        continue;
      g_autofree char *present = g_strdup (experiment_get (experiment, *field));
      gboolean wanted = kernel_find_parameter (kernel, field->key) >= 0;
      if (wanted != (present != NULL))
        changed |= experiment_set (experiment, *field, wanted ? value : NULL, NULL);
      if (present)
        g_hash_table_iter_replace (&iter, g_steal_pointer (&present));
    }
  return changed;
}

gboolean
typed_values_fit (TypedValues *self, Experiment *experiment, const Build *build)
{
  g_auto (GStrv) steps = steps_list (experiment);
  gboolean changed = FALSE;

  for (guint i = 0; steps[i] && build->kernels->len > 0; i++)
    {
      const char *named = experiment_get (experiment, step_field (steps[i], STEP_KERNEL));
      const Kernel *kernel = step_find_kernel (experiment, steps[i], build);
      if (kernel == NULL && named == NULL)
        {
          kernel = &g_array_index (build->kernels, Kernel, 0);
          changed |= experiment_set (experiment, step_field (steps[i], STEP_KERNEL), kernel->name, NULL);
        }
      if (kernel)
        changed |= fit_arguments (self, experiment, steps[i], kernel);
    }
  return changed;
}

#include "app/project/typed-values.h"

#include "engine/experiment/pipeline.h"

struct TypedValues
{
  GHashTable *groups; /* group → (key → value or NULL) */
};

TypedValues *
typed_values_new (void)
{
  TypedValues *self = g_new (TypedValues, 1);
  self->groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  return self;
}

void
typed_values_free (TypedValues *self)
{
  g_hash_table_unref (self->groups);
  g_free (self);
}

static GHashTable *
get_values (TypedValues *self, const char *group)
{
  if (!g_hash_table_contains (self->groups, group))
    g_hash_table_insert (self->groups, g_strdup (group),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free));
  return g_hash_table_lookup (self->groups, group);
}

void
typed_values_record (TypedValues *self, const char *group, const char *key, const char *value)
{
  g_hash_table_insert (get_values (self, group), g_strdup (key), g_strdup (value));
}

gboolean
typed_values_contain (TypedValues *self, const char *group, const char *key)
{
  return g_hash_table_contains (get_values (self, group), key);
}

void
typed_values_move (TypedValues *self, const char *group, const char *new_group)
{
  if (new_group)
    g_hash_table_insert (self->groups, g_strdup (new_group), g_hash_table_ref (get_values (self, group)));
  g_hash_table_remove (self->groups, group);
}

GStrv
steps_list (const Experiment *experiment)
{
  g_auto (GStrv) steps = pipeline_list (experiment, "step");
  return steps[0] ? g_steal_pointer (&steps) : g_strdupv ((char *[]){ PLAN_DEFAULT_STEP, NULL });
}

char *
step_get_group (const char *step)
{
  return g_strconcat ("step ", step, NULL);
}

const Kernel *
step_find_kernel (const Experiment *experiment, const char *step, const Build *build)
{
  g_autofree char *group = step_get_group (step);
  g_autofree char *name = NULL;
  if (build == NULL || !experiment_expand (experiment, group, "kernel", &name, NULL))
    return NULL;
  if (name == NULL && build->kernels->len == 1)
    return &g_array_index (build->kernels, Kernel, 0);
  return build_find_kernel (build, name ? name : step);
}

char *
step_find_argument_key (const Experiment *experiment, const char *group, const Kernel *kernel, int position)
{
  g_auto (GStrv) keys = experiment_list_keys (experiment, group);
  const char *found = NULL;

  for (guint i = 0; keys[i]; i++)
    if (g_str_has_prefix (keys[i], ARGUMENT_PREFIX)
        && kernel_find_parameter (kernel, keys[i] + strlen (ARGUMENT_PREFIX)) == position)
      found = keys[i];
  return g_strdup (found);
}

static gboolean
fit_arguments (TypedValues *self, Experiment *experiment, const char *group, const Kernel *kernel)
{
  gboolean changed = FALSE;
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, get_values (self, group));
  while (g_hash_table_iter_next (&iter, &key, &value))
    {
      if (value == NULL || !g_str_has_prefix (key, ARGUMENT_PREFIX))
        continue;
      g_autofree char *present = experiment_get (experiment, group, key);
      gboolean wanted = kernel_find_parameter (kernel, (char *) key + strlen (ARGUMENT_PREFIX)) >= 0;
      if (wanted != (present != NULL))
        changed |= experiment_set (experiment, group, key, wanted ? value : NULL, NULL);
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
      g_autofree char *group = step_get_group (steps[i]);
      g_autofree char *named = experiment_get (experiment, group, "kernel");
      const Kernel *kernel = step_find_kernel (experiment, steps[i], build);
      if (kernel == NULL && named == NULL)
        {
          kernel = &g_array_index (build->kernels, Kernel, 0);
          changed |= experiment_set (experiment, group, "kernel", kernel->name, NULL);
        }
      if (kernel)
        changed |= fit_arguments (self, experiment, group, kernel);
    }
  return changed;
}

#include "app/run/live/slider-params.h"

#include "app/project/typed-values.h"
#include "engine/experiment/number.h"
#include "engine/experiment/slider.h"

static gboolean
read_number (const char *text, Number *number)
{
  return text && number_read (&text, number, NULL) && *text == '\0';
}

static gboolean
read_param (const Experiment *experiment, const char *name, Number *number)
{
  g_autofree char *text = NULL;
  return experiment_expand (experiment, param_field (name), &text, NULL) && read_number (text, number);
}

gboolean
slider_params_read (const Experiment *experiment, const char *name, double *value)
{
  Number number;
  if (!read_param (experiment, name, &number))
    return FALSE;
  *value = number.real;
  return TRUE;
}

typedef struct
{
  const PlanStep *step;
  const PlanArgument *argument;
} StepScalar;

/* The arguments of the last plan that are one number, and follow no loop's index. */
static GArray *
list_scalars (StudioProject *project)
{
  const Result *result = project->results->last;
  GArray *found = g_array_new (FALSE, FALSE, sizeof (StepScalar));

  for (guint i = 0; result && result->plan && i < result->plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, i);
      for (guint j = 0; j < step->arguments->len; j++)
        {
          StepScalar each = { step, &g_array_index (step->arguments, PlanArgument, j) };
          if (each.argument->kind == ARGUMENT_VALUE && !each.argument->varies
              && each.argument->value->type->n_components == 1 && read_number (each.argument->spec, &(Number){ 0 }))
            g_array_append_val (found, each);
        }
    }
  return found;
}

/* Whether a new param can take its place: there is none of its name, and it has no formula to lose. */
static gboolean
can_become_param (const Experiment *experiment, const StepScalar *scalar)
{
  const char *written = experiment_get (experiment, *scalar->argument->field);
  return !experiment_get (experiment, param_field (scalar->argument->parameter->name))
         && !(written && strchr (written, '{'));
}

GStrv
slider_params_list_candidates (StudioProject *project)
{
  const Experiment *experiment = project->doc->experiment;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GArray) scalars = list_scalars (project);
  g_auto (GStrv) params = experiment_list_names (experiment, GROUP_PARAMS);

  for (guint i = 0; i < scalars->len; i++)
    {
      const StepScalar *scalar = &g_array_index (scalars, StepScalar, i);
      char *name = scalar->argument->parameter->name;
      if (can_become_param (experiment, scalar) && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, name);
    }
  for (char **name = params; *name; name++)
    if (!experiment_get (experiment, slider_field (*name)) && read_param (experiment, *name, &(Number){ 0 }))
      g_ptr_array_add (names, *name);
  return g_strdupv ((GStrv) names->pdata);
}

void
slider_params_add (StudioProject *project, const char *name)
{
  const Experiment *experiment = project->doc->experiment;
  g_autoptr (GArray) scalars = list_scalars (project);
  gboolean feeds_float = FALSE;
  Number number;

  for (guint i = 0; i < scalars->len; i++)
    {
      const StepScalar *scalar = &g_array_index (scalars, StepScalar, i);
      if (!g_str_equal (scalar->argument->parameter->name, name))
        continue;

      feeds_float |= scalar_is_float (scalar->argument->value->type->components[0].scalar);
      if (can_become_param (experiment, scalar)
          && studio_experiment_doc_set (project->doc, param_field (name), scalar->argument->spec, NULL))
        studio_experiment_doc_set (project->doc, *scalar->argument->field, NULL, NULL);
    }

  if (!read_param (experiment, name, &number))
    return;
  g_autofree char *text = slider_suggest (name, number.real, !number.is_float && !feeds_float);
  studio_experiment_doc_set (project->doc, slider_field (name), text, NULL);
}

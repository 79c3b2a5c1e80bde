#include "app/run/form.h"

#include <glib/gi18n.h>

#include "app/common/entries.h"
#include "engine/model/slider.h"

typedef struct
{
  GArray *fields;
  StudioProject *project;
  const Experiment *experiment;
  const char *group;       /* the step's */
  const Kernel *kernel;    /* or NULL */
  const PlanStep *planned; /* or NULL */
} Form;

static void
field_info_clear (gpointer data)
{
  FieldInfo *info = data;

  g_free (info->group);
  g_free (info->key);
  g_free (info->label);
  g_free (info->detail);
  g_free (info->placeholder);
}

static FieldInfo *
add (Form *form, Section section, const char *group, const char *key, const char *label, const char *detail)
{
  FieldInfo info = { section, g_strdup (group), g_strdup (key), g_strdup (label), g_strdup (detail) };
  g_array_append_val (form->fields, info);
  return &g_array_index (form->fields, FieldInfo, form->fields->len - 1);
}

static gboolean
is_listed (Form *form, const char *group, const char *key)
{
  for (guint i = 0; i < form->fields->len; i++)
    {
      const FieldInfo *info = &g_array_index (form->fields, FieldInfo, i);
      if (g_str_equal (info->group, group) && g_str_equal (info->key, key))
        return TRUE;
    }
  return FALSE;
}

static void
add_range (Form *form, const char *key, const char *label, const Range *planned)
{
  add (form, SECTION_RANGE, form->group, key, label, NULL)->placeholder =
      planned && planned->dimensions ? range_to_string (planned) : g_strdup (_ ("auto"));
}

/* The step's key for a parameter, which a file may give by position; NULL where there is none. */
static char *
find_argument_key (Form *form, int position)
{
  g_auto (GStrv) keys = experiment_list_keys (form->experiment, form->group);
  const char *found = NULL;

  for (guint i = 0; keys[i]; i++)
    if (g_str_has_prefix (keys[i], ARGUMENT_PREFIX)
        && kernel_find_parameter (form->kernel, keys[i] + strlen (ARGUMENT_PREFIX)) == position)
      found = keys[i];
  return g_strdup (found);
}

/* The slider's row stands for the param, and for a scalar that takes it. */
static gboolean
has_slider (Form *form, const char *name)
{
  g_autofree char *slider = experiment_get (form->experiment, SLIDERS_GROUP, name);
  return slider != NULL;
}

static void
add_argument (Form *form, guint position)
{
  const Parameter *parameter = &g_array_index (form->kernel->parameters, Parameter, position);
  g_autofree char *key = find_argument_key (form, position);
  g_autofree char *buffer = g_strconcat ("buffer ", parameter->name, NULL);
  g_autofree char *type = parameter->address == ADDRESS_PRIVATE
                              ? g_strdup (parameter->type_name)
                              : g_strjoin (" ", address_get_name (parameter->address), parameter->type_name, NULL);

  if (key == NULL && !parameter->is_pointer && has_slider (form, parameter->name))
    return;
  if (key == NULL && studio_project_has_field (form->project, buffer, "data"))
    {
      add (form, SECTION_ARGUMENTS, buffer, "data", parameter->name, type)->required = TRUE;
      return;
    }

  if (key == NULL)
    key = g_strconcat (ARGUMENT_PREFIX, parameter->name, NULL);
  FieldInfo *info = add (form, SECTION_ARGUMENTS, form->group, key, parameter->name, type);
  info->parameter = parameter;
  if (form->planned && position < form->planned->arguments->len)
    info->placeholder = g_strdup (g_array_index (form->planned->arguments, PlanArgument, position).spec);
}

/* Arguments that no parameter takes get a row too, so that they can be cleared. */
static void
add_stray_arguments (Form *form)
{
  g_auto (GStrv) keys = experiment_list_keys (form->experiment, form->group);
  for (guint i = 0; keys[i]; i++)
    if (g_str_has_prefix (keys[i], ARGUMENT_PREFIX) && !is_listed (form, form->group, keys[i]))
      add (form, SECTION_ARGUMENTS, form->group, keys[i], keys[i] + strlen (ARGUMENT_PREFIX),
           form->kernel ? _ ("not a parameter") : "");
}

static void
add_buffers (Form *form)
{
  g_auto (GStrv) names = experiment_list_groups (form->experiment, "buffer");
  for (guint i = 0; names[i]; i++)
    {
      g_autofree char *group = g_strconcat ("buffer ", names[i], NULL);
      if (studio_project_has_field (form->project, group, "data") && !is_listed (form, group, "data"))
        add (form, SECTION_ARGUMENTS, group, "data", names[i], _ ("buffer"))->required = TRUE;
      if (studio_project_has_field (form->project, group, "expect"))
        add (form, SECTION_ARGUMENTS, group, "expect", names[i], _ ("expected"))->placeholder =
            g_strdup (_ ("not checked"));
    }
}

static const PlanStep *
find_planned_step (const Result *result, const char *name, const Kernel *kernel)
{
  for (guint i = 0; kernel && result && result->plan && i < result->plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, i);
      if (g_str_equal (step->name, name) && g_str_equal (step->kernel->name, kernel->name))
        return step;
    }
  return NULL;
}

GArray *
form_list_fields (StudioProject *project, const char *step)
{
  g_autofree char *group = step_get_group (step);
  Form form = { g_array_new (FALSE, FALSE, sizeof (FieldInfo)), project, studio_project_get_experiment (project),
                group };
  g_array_set_clear_func (form.fields, field_info_clear);
  form.kernel = step_find_kernel (form.experiment, step, studio_project_get_good_build (project));
  form.planned = find_planned_step (studio_project_get_last_result (project), step, form.kernel);

  add_range (&form, "global", _ ("Global"), form.planned ? &form.planned->global : NULL);
  add_range (&form, "local", _ ("Local"), form.planned ? &form.planned->local : NULL);

  for (guint i = 0; form.kernel && i < form.kernel->parameters->len; i++)
    add_argument (&form, i);
  add_stray_arguments (&form);
  add_buffers (&form);

  g_auto (GStrv) params = experiment_list_keys (form.experiment, "params");
  for (guint i = 0; params[i]; i++)
    if (!has_slider (&form, params[i]))
      add (&form, SECTION_PARAMS, "params", params[i], params[i], NULL)->required = TRUE;

  add (&form, SECTION_OPTIONS, group, "offset", _ ("Offset"), NULL)->placeholder = g_strdup ("0");
  add (&form, SECTION_OPTIONS, group, "parameters", _ ("Parameters"), NULL)->placeholder =
      g_strdup (_ ("if unknown: global float *x, int n"));
  return form.fields;
}

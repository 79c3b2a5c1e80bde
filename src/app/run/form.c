#include "app/run/form.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "engine/experiment/pipeline.h"
#include "engine/experiment/slider.h"
#include "engine/experiment/spec.h"

typedef struct
{
  GArray *fields;
  StudioProject *project;
  const Experiment *experiment;
  const char *step;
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
  g_free (info->problem);
}

char *
form_shorten_paths (StudioProject *project, const char *message)
{
  const char *folder = experiment_get_folder (project->doc->experiment);
  g_autofree char *prefix = g_strconcat (folder, G_DIR_SEPARATOR_S, NULL);
  GString *text = g_string_new (message);

  if (g_path_is_absolute (folder))
    g_string_replace (text, prefix, "", 0);
  return g_string_free (text, FALSE);
}

static const char *
skip (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : text;
}

/* Why the last request failed, if that was for this field; without the names that its place already gives. */
static char *
find_failure (Form *form, const char *group, const char *key, const char *label)
{
  const Result *result = form->project->results->last;
  if (!result || !result->error || g_strcmp0 (result->failed_group, group) || g_strcmp0 (result->failed_key, key))
    return NULL;

  g_autofree char *step = g_strdup_printf (_ ("Step \"%s\": "), form->step);
  g_autofree char *argument = g_strdup_printf (_ ("Argument \"%s\": "), label);
  return form_shorten_paths (form->project, skip (skip (result->error->message, step), argument));
}

/* Planning needs a good build, and ends at its first failure. The form of a spec can be checked in any row, at once. */
static char *
check_form (Form *form, const FieldInfo *info)
{
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;
  if (!info->takes_file || !experiment_expand (form->experiment, info->group, info->key, &text, NULL) || text == NULL
      || strchr (text, ':') == NULL || g_ascii_strncasecmp (text, "image:", strlen ("image:")) == 0)
    return NULL;

  g_autoptr (Spec) spec = spec_parse (text, &error);
  return spec ? NULL : g_strdup (error->message);
}

static void
explain (Form *form, FieldInfo *info)
{
  if (info->problem == NULL)
    info->problem = find_failure (form, info->group, info->key, info->label);
  if (info->problem == NULL)
    info->problem = check_form (form, info);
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

/* The slider's row stands for the param, and for a scalar that takes it. */
static gboolean
has_slider (Form *form, const char *name)
{
  g_autofree char *slider = experiment_get (form->experiment, SLIDERS_GROUP, name);
  return slider != NULL;
}

static FieldInfo *
add_data (Form *form, const char *group, const char *label, const char *detail)
{
  FieldInfo *info = add (form, SECTION_ARGUMENTS, group, "data", label, detail);
  info->required = info->takes_file = TRUE;
  return info;
}

/* A parameter that takes the buffer of its own name shows that buffer's data. */
static void
add_argument (Form *form, guint position)
{
  const Parameter *parameter = &g_array_index (form->kernel->parameters, Parameter, position);
  g_autofree char *given = step_find_argument_key (form->experiment, form->group, form->kernel, position);
  g_autofree char *key = given ? g_strdup (given) : g_strconcat (ARGUMENT_PREFIX, parameter->name, NULL);
  g_autofree char *buffer = g_strconcat ("buffer ", parameter->name, NULL);
  g_autofree char *type = parameter->is_pointer
                              ? g_strjoin (" ", address_get_name (parameter->address), parameter->type_name, NULL)
                              : g_strdup (parameter->type_name);
  gboolean takes_buffer = parameter_takes_buffer (parameter);
  gboolean has_spec = studio_experiment_doc_has_field (form->project->doc, form->group, key);
  FieldInfo *info;

  if (given == NULL && !takes_buffer && has_slider (form, parameter->name))
    return;
  if (!has_spec && takes_buffer && studio_experiment_doc_has_field (form->project->doc, buffer, "data"))
    info = add_data (form, buffer, parameter->name, type);
  else
    info = add (form, SECTION_ARGUMENTS, form->group, key, parameter->name, type);

  info->parameter = parameter;
  info->takes_file = takes_buffer;
  info->problem = find_failure (form, form->group, key, parameter->name);
  if (form->planned && position < form->planned->arguments->len && !info->required)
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
      if (studio_experiment_doc_has_field (form->project->doc, group, "data") && !is_listed (form, group, "data"))
        add_data (form, group, names[i], _ ("buffer"));
      if (studio_experiment_doc_has_field (form->project->doc, group, "expect"))
        add (form, SECTION_ARGUMENTS, group, "expect", names[i], _ ("expected"))->placeholder =
            g_strdup (_ ("not checked"));
    }
}

static void
add_loop (Form *form)
{
  static const struct
  {
    const char *key, *label, *hint;
  } settings[] = {
    { "count", N_ ("Count"), N_ ("passes") },
    { "swap", N_ ("Swap"), N_ ("this;that") },
    { "while", N_ ("While"), N_ ("buffer not zero") },
    { "reset", N_ ("Reset"), N_ ("buffer, each pass") },
  };
  g_autofree char *loop = pipeline_find_loop (form->experiment, form->step);
  g_autofree char *group = g_strconcat ("loop ", loop, NULL);

  for (guint i = 0; loop && i < G_N_ELEMENTS (settings); i++)
    add (form, SECTION_LOOP, group, settings[i].key, _ (settings[i].label), NULL)->placeholder =
        g_strdup (_ (settings[i].hint));
}

/* A param that is a whole number may be a size, which the simulator needs smaller. */
static void
add_check_size (Form *form, const char *param)
{
  g_autofree char *value = experiment_get (form->experiment, "params", param);
  if (!studio_experiment_doc_has_field (form->project->doc, "check", param)
      && !g_ascii_string_to_unsigned (value, 10, 0, G_MAXUINT64, NULL, NULL))
    return;

  /* Translators: %s is a param's name. The field holds the smaller value that it has on the simulator. */
  g_autofree char *label = g_strdup_printf (_ ("%s in Check"), param);
  add (form, SECTION_OPTIONS, "check", param, label, NULL)->placeholder = g_steal_pointer (&value);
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
  Form form = { g_array_new (FALSE, FALSE, sizeof (FieldInfo)), project, project->doc->experiment, step, group };
  g_array_set_clear_func (form.fields, field_info_clear);
  form.kernel = step_find_kernel (form.experiment, step, project->results->good_build);
  form.planned = find_planned_step (project->results->last, step, form.kernel);

  add_range (&form, "global", _ ("Global"), form.planned ? &form.planned->global : NULL);
  add_range (&form, "local", _ ("Local"), form.planned ? &form.planned->local : NULL);

  for (guint i = 0; form.kernel && i < form.kernel->parameters->len; i++)
    add_argument (&form, i);
  add_stray_arguments (&form);
  add_buffers (&form);
  add_loop (&form);

  g_auto (GStrv) params = experiment_list_keys (form.experiment, "params");
  for (guint i = 0; params[i]; i++)
    if (!has_slider (&form, params[i]))
      add (&form, SECTION_PARAMS, "params", params[i], params[i], NULL)->required = TRUE;

  add (&form, SECTION_OPTIONS, group, "offset", _ ("Offset"), NULL)->placeholder = g_strdup ("0");
  add (&form, SECTION_OPTIONS, group, "parameters", _ ("Parameters"), NULL)->placeholder =
      g_strdup (_ ("if unknown: global float *x, int n"));
  for (guint i = 0; params[i]; i++)
    add_check_size (&form, params[i]);

  for (guint i = 0; i < form.fields->len; i++)
    explain (&form, &g_array_index (form.fields, FieldInfo, i));
  return form.fields;
}

/* The last result may have failed before it had a plan. */
static const Result *
get_planned_result (StudioProject *project)
{
  const Result *last = project->results->last;
  return last && last->plan ? last : project->results->good;
}

char *
form_suggest_shape (StudioProject *project, const char *step)
{
  const Experiment *experiment = project->doc->experiment;
  const Kernel *kernel = step_find_kernel (experiment, step, project->results->good_build);
  const PlanStep *planned = find_planned_step (get_planned_result (project), step, kernel);
  if (planned == NULL)
    return g_strdup ("1024");

  Shape shape = { .rank = planned->global.dimensions };
  for (guint i = 0; i < shape.rank; i++)
    shape.sizes[i] = MAX (planned->global.sizes[shape.rank - 1 - i], 1);
  return shape_to_string (&shape);
}

GPtrArray *
form_list_buffers (StudioProject *project, const char *step)
{
  const Result *result = get_planned_result (project);
  g_auto (GStrv) groups = pipeline_list (project->doc->experiment, "buffer");
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (char **name = groups; *name; name++)
    g_ptr_array_add (names, g_strdup (*name));
  for (guint i = 0; result && i < result->plan->steps->len; i++)
    {
      const PlanStep *earlier = &g_array_index (result->plan->steps, PlanStep, i);
      if (g_str_equal (earlier->name, step))
        break;
      for (guint j = 0; j < earlier->arguments->len; j++)
        {
          const PlanArgument *argument = &g_array_index (earlier->arguments, PlanArgument, j);
          if (argument->kind != ARGUMENT_BUFFER)
            continue;
          const char *name = g_array_index (result->plan->buffers, PlanBuffer, argument->buffer).name;
          if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
            g_ptr_array_add (names, g_strdup (name));
        }
    }
  return names;
}

#include "app/run/form.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/run/spec-words.h"
#include "engine/experiment/pipeline.h"
#include "engine/experiment/slider.h"
#include "engine/experiment/spec.h"

typedef struct
{
  GArray *fields;
  StudioProject *project;
  const Experiment *experiment;
  const char *step;
  const Kernel *kernel;    /* or NULL */
  const PlanStep *planned; /* or NULL */
} Form;

static void
field_info_clear (gpointer data)
{
  FieldInfo *info = data;

  g_free (info->field);
  g_free (info->label);
  g_free (info->detail);
  g_free (info->placeholder);
  g_free (info->words);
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
find_failure (Form *form, Field field, const char *label)
{
  const Result *result = form->project->results->last;
  if (!result || !result->error || !result->failed_field || !field_equal (*result->failed_field, field))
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
  if (!info->takes_file || !experiment_expand (form->experiment, *info->field, &text, NULL) || text == NULL
      || strchr (text, ':') == NULL || g_ascii_strncasecmp (text, "image:", strlen ("image:")) == 0)
    return NULL;

  g_autoptr (Spec) spec = spec_parse (text, &error);
  return spec ? NULL : g_strdup (error->message);
}

static void
explain (Form *form, FieldInfo *info)
{
  if (info->problem == NULL)
    info->problem = find_failure (form, *info->field, info->label);
  if (info->problem == NULL)
    info->problem = check_form (form, info);
  if (info->problem || !(info->takes_file || info->section == SECTION_EXPECTED))
    return;

  g_autofree char *text = NULL;
  if (!experiment_expand (form->experiment, *info->field, &text, NULL) || (text ?: info->placeholder) == NULL)
    return;

  g_autofree char *words =
      spec_words_describe (text ?: info->placeholder, info->parameter ? info->parameter->type : NULL);
  /* Translators: %s says what a buffer holds, such as "1,024 zeros". */
  info->words = words && text == NULL ? g_strdup_printf (_ ("%s (guessed)"), words) : g_steal_pointer (&words);
}

static FieldInfo *
add (Form *form, Section section, Field field, const char *label, const char *detail)
{
  FieldInfo info = { section, field_copy (field), g_strdup (label), g_strdup (detail) };
  g_array_append_val (form->fields, info);
  return &g_array_index (form->fields, FieldInfo, form->fields->len - 1);
}

static gboolean
is_listed (Form *form, Field field)
{
  for (guint i = 0; i < form->fields->len; i++)
    if (field_equal (*g_array_index (form->fields, FieldInfo, i).field, field))
      return TRUE;
  return FALSE;
}

static void
add_range (Form *form, StepKey key, const char *label, const Range *planned)
{
  add (form, SECTION_RANGE, step_field (form->step, key), label, NULL)->placeholder =
      planned && planned->dimensions ? range_to_string (planned) : g_strdup (_ ("auto"));
}

/* The slider's row stands for the param, and for a scalar that takes it. */
static gboolean
has_slider (Form *form, const char *name)
{
  return experiment_get (form->experiment, slider_field (name)) != NULL;
}

static FieldInfo *
add_data (Form *form, Section section, const char *buffer, const char *detail)
{
  FieldInfo *info = add (form, section, buffer_field (buffer, BUFFER_DATA), buffer, detail);
  info->required = info->takes_file = TRUE;
  return info;
}

/* A parameter that takes the buffer of its own name shows that buffer's data. */
static void
add_argument (Form *form, guint position)
{
  const Parameter *parameter = &g_array_index (form->kernel->parameters, Parameter, position);
  Field field = step_find_argument (form->experiment, form->step, form->kernel, position);
  g_autofree char *type = parameter->is_pointer
                              ? g_strjoin (" ", address_get_name (parameter->address), parameter->type_name, NULL)
                              : g_strdup (parameter->type_name);
  gboolean takes_buffer = parameter_takes_buffer (parameter);
  gboolean has_spec = studio_experiment_doc_has_field (form->project->doc, field);
  Section section = takes_buffer && !parameter->is_const ? SECTION_OUTPUTS : SECTION_INPUTS;
  FieldInfo *info;

  if (!experiment_get (form->experiment, field) && !takes_buffer && has_slider (form, parameter->name))
    return;
  if (!has_spec && takes_buffer
      && studio_experiment_doc_has_field (form->project->doc, buffer_field (parameter->name, BUFFER_DATA)))
    info = add_data (form, section, parameter->name, type);
  else
    info = add (form, section, field, parameter->name, type);

  info->parameter = parameter;
  info->takes_file = takes_buffer;
  info->problem = find_failure (form, field, parameter->name);
  if (form->planned && position < form->planned->arguments->len && !info->required)
    info->placeholder = g_strdup (g_array_index (form->planned->arguments, PlanArgument, position).spec);
}

/* Arguments that no parameter takes get a row too, so that they can be cleared. */
static void
add_stray_arguments (Form *form)
{
  g_autofree Field *fields = experiment_list_fields (form->experiment, GROUP_STEP, form->step);
  for (const Field *field = fields; field->key; field++)
    if (field->is_argument && !is_listed (form, *field))
      add (form, SECTION_INPUTS, *field, field->key, form->kernel ? _ ("not a parameter") : "");
}

static void
add_buffers (Form *form)
{
  g_auto (GStrv) names = experiment_list_names (form->experiment, GROUP_BUFFER);
  for (guint i = 0; names[i]; i++)
    {
      Field data = buffer_field (names[i], BUFFER_DATA), expect = buffer_field (names[i], BUFFER_EXPECT);
      if (studio_experiment_doc_has_field (form->project->doc, data) && !is_listed (form, data))
        add_data (form, SECTION_BUFFERS, names[i], "");
      if (studio_experiment_doc_has_field (form->project->doc, expect))
        add (form, SECTION_EXPECTED, expect, names[i], "")->placeholder = g_strdup (_ ("not checked"));
    }
}

static void
add_loop (Form *form)
{
  static const struct
  {
    LoopKey key;
    const char *label, *hint;
  } settings[] = {
    { LOOP_COUNT, N_ ("Count"), N_ ("passes") },
    { LOOP_SWAP, N_ ("Swap"), N_ ("this;that") },
    { LOOP_WHILE, N_ ("While"), N_ ("buffer not zero") },
    { LOOP_RESET, N_ ("Reset"), N_ ("buffer, each pass") },
  };
  g_autofree char *loop = pipeline_find_loop (form->experiment, form->step);

  for (guint i = 0; loop && i < G_N_ELEMENTS (settings); i++)
    add (form, SECTION_LOOP, loop_field (loop, settings[i].key), _ (settings[i].label), NULL)->placeholder =
        g_strdup (_ (settings[i].hint));
}

/* A param that is a whole number may be a size, which Check can make smaller. */
static void
add_check_size (Form *form, const char *param)
{
  const char *value = experiment_get (form->experiment, param_field (param));
  if (!studio_experiment_doc_has_field (form->project->doc, check_field (param))
      && !g_ascii_string_to_unsigned (value, 10, 0, G_MAXUINT64, NULL, NULL))
    return;

  /* Translators: %s is a param's name. The field holds the smaller value that it has in a check. */
  g_autofree char *label = g_strdup_printf (_ ("%s in Check"), param);
  add (form, SECTION_OPTIONS, check_field (param), label, NULL)->placeholder = g_strdup (value);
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
  Form form = { g_array_new (FALSE, FALSE, sizeof (FieldInfo)), project, project->doc->experiment, step };
  g_array_set_clear_func (form.fields, field_info_clear);
  form.kernel = step_find_kernel (form.experiment, step, project->results->good_build);
  form.planned = find_planned_step (project->results->last, step, form.kernel);

  add_range (&form, STEP_GLOBAL, _ ("Global"), form.planned ? &form.planned->global : NULL);
  add_range (&form, STEP_LOCAL, _ ("Local"), form.planned ? &form.planned->local : NULL);

  for (guint i = 0; form.kernel && i < form.kernel->parameters->len; i++)
    add_argument (&form, i);
  add_stray_arguments (&form);
  add_buffers (&form);
  add_loop (&form);

  g_auto (GStrv) params = experiment_list_names (form.experiment, GROUP_PARAMS);
  for (guint i = 0; params[i]; i++)
    if (!has_slider (&form, params[i]))
      add (&form, SECTION_PARAMS, param_field (params[i]), params[i], NULL)->required = TRUE;

  add (&form, SECTION_OPTIONS, step_field (step, STEP_OFFSET), _ ("Offset"), NULL)->placeholder = g_strdup ("0");
  add (&form, SECTION_OPTIONS, step_field (step, STEP_PARAMETERS), _ ("Parameters"), NULL)->placeholder =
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
  g_auto (GStrv) groups = pipeline_list (project->doc->experiment, GROUP_BUFFER);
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

#include "engine/tune/space.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/options-edit.h"
#include "engine/experiment/words.h"

#define MAX_VALUES 1000

static void
clear_axis (gpointer data)
{
  TuneAxis *axis = data;
  g_free (axis->name);
  g_free (axis->label);
  g_strfreev (axis->values);
}

static void
clear_space (gpointer data)
{
  g_array_unref (((TuneSpace *) data)->axes);
}

TuneSpace *
tune_space_ref (TuneSpace *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
tune_space_unref (TuneSpace *self)
{
  g_atomic_rc_box_release_full (self, clear_space);
}

const TuneAxis *
tune_space_get_axis (const TuneSpace *self, guint place)
{
  return &g_array_index (self->axes, TuneAxis, place);
}

guint
tune_space_count_tried (const TuneSpace *self, guint n_trials)
{
  return n_trials - (self->start_is_outside && n_trials > 0);
}

const char *
tune_axis_show_value (const TuneAxis *self, guint place)
{
  return *self->values[place] ? self->values[place] : self->kind == TUNE_AXIS_LOCAL ? "auto" : "default";
}

void
tune_space_add_axis (TuneSpace *self, TuneAxisKind kind, const char *name, const char *label, GStrv values)
{
  TuneAxis axis = { kind, g_strdup (name), g_strdup (label), values, g_strv_length (values) };
  g_array_append_val (self->axes, axis);
  if (!g_uint_checked_mul (&self->n_variants, self->n_variants, axis.n_values))
    self->n_variants = G_MAXUINT;
}

static GStrv
parse_values (const char *name, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", MAX_VALUES + 1);
  if (g_strv_length (words) > MAX_VALUES)
    {
      refuse (error, _ ("\"%s\" has more than %d values. Give fewer."), name, MAX_VALUES);
      return NULL;
    }

  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  for (char **word = words; *word; word++)
    if (*g_strstrip (*word) && !g_ptr_array_find_with_equal_func (values, *word, g_str_equal, NULL))
      g_ptr_array_add (values, g_strdup (*word));
  if (values->len == 0)
    {
      refuse (error, _ ("\"%s\" has no values to try. List them, as in %s=8,16,32."), name, name);
      return NULL;
    }
  g_ptr_array_add (values, NULL);
  return (GStrv) g_ptr_array_steal (values, NULL);
}

static gboolean
add_varied (TuneSpace *self, const Experiment *experiment, const char *text, GError **error)
{
  const char *equals = strchr (text, '=');
  g_autofree char *name = equals ? g_strstrip (g_strndup (text, equals - text)) : NULL;
  if (name == NULL || !word_is_identifier (name))
    return refuse (error, _ ("\"%s\" does not say what to vary. Give a param or a macro and its values: TILE=8,16,32."),
                   text);
  for (guint i = 0; i < self->axes->len; i++)
    if (g_str_equal (tune_space_get_axis (self, i)->name, name))
      return refuse (error, _ ("\"%s\" is varied twice. Give all of its values in one list."), name);

  GStrv values = parse_values (name, equals + 1, error);
  const char *param = experiment_get (experiment, param_field (name));
  if (values)
    tune_space_add_axis (self, param ? TUNE_AXIS_PARAM : TUNE_AXIS_DEFINE, name, name, values);
  return values != NULL;
}

TuneSpace *
tune_space_new (const Experiment *experiment, const char *const *vary, GError **error)
{
  g_autoptr (TuneSpace) self = g_atomic_rc_box_new0 (TuneSpace);
  self->axes = g_array_new (FALSE, FALSE, sizeof (TuneAxis));
  self->n_variants = 1;
  g_array_set_clear_func (self->axes, clear_axis);

  for (; vary && *vary; vary++)
    if (!add_varied (self, experiment, *vary, error))
      return NULL;
  return g_steal_pointer (&self);
}

static gboolean
set_value (const TuneAxis *axis, const char *value, Experiment *experiment, GError **error)
{
  if (axis->kind == TUNE_AXIS_PARAM)
    return experiment_set (experiment, param_field (axis->name), value, error);
  if (axis->kind == TUNE_AXIS_LOCAL)
    return experiment_set (experiment, step_field (axis->name, STEP_LOCAL), *value ? value : NULL, error);

  const char *old = experiment_get (experiment, experiment_field (EXPERIMENT_OPTIONS));
  g_autofree char *define = g_strconcat (axis->name, "=", value, NULL);
  g_autofree char *options = options_set (old, OPTION_DEFINE, define);
  return experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), options, error);
}

gboolean
tune_space_apply (const TuneSpace *self, const guint *choices, Experiment *experiment, GError **error)
{
  for (guint i = 0; i < self->axes->len; i++)
    {
      const TuneAxis *axis = tune_space_get_axis (self, i);
      if (!set_value (axis, axis->values[choices[i]], experiment, error))
        return FALSE;
    }
  return TRUE;
}

static char *
get_value (const TuneAxis *axis, const Experiment *experiment, const Plan *plan)
{
  if (axis->kind == TUNE_AXIS_PARAM)
    return g_strdup (experiment_get (experiment, param_field (axis->name)));

  for (guint i = 0; axis->kind == TUNE_AXIS_LOCAL && i < plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      if (g_str_equal (step->name, axis->name))
        return step->local.dimensions ? range_to_string (&step->local) : g_strdup ("");
    }

  g_autofree char *prefix = g_strconcat ("-D", axis->name, "=", NULL);
  const char *value = "";
  for (char **option = plan->build->sources->options; *option; option++)
    if (g_str_has_prefix (*option, prefix))
      value = *option + strlen (prefix);
  return g_strdup (value);
}

guint *
tune_space_locate (TuneSpace *self, const Experiment *experiment, const Plan *plan)
{
  guint *choices = g_new0 (guint, self->axes->len + 1);
  for (guint i = 0; i < self->axes->len; i++)
    {
      TuneAxis *axis = &g_array_index (self->axes, TuneAxis, i);
      g_autofree char *value = get_value (axis, experiment, plan);
      while (choices[i] < axis->n_values && !g_str_equal (axis->values[choices[i]], value))
        choices[i]++;
      if (choices[i] < axis->n_values)
        continue;

      axis->values = g_renew (char *, axis->values, axis->n_values + 2);
      axis->values[axis->n_values] = g_steal_pointer (&value);
      axis->values[axis->n_values + 1] = NULL;
      self->start_is_outside = TRUE;
    }
  return choices;
}

static gboolean
may_use (const Sources *sources, const char *name)
{
  gboolean found = sources->incomplete;
  for (guint i = 0; i < sources->files->len; i++)
    {
      gsize size;
      const char *text = g_bytes_get_data (((const SourceFile *) sources->files->pdata[i])->text, &size);
      found |= size > 0 && g_strstr_len (text, (gssize) size, name);
    }
  for (char **option = sources->options; *option; option++)
    found |= strchr (*option, '=') && strstr (strchr (*option, '='), name);
  return found;
}

void
tune_space_note_unused (const TuneSpace *self, const Sources *sources, GPtrArray *notes)
{
  for (guint i = 0; i < self->axes->len; i++)
    {
      const TuneAxis *axis = tune_space_get_axis (self, i);
      if (axis->kind == TUNE_AXIS_DEFINE && !may_use (sources, axis->name))
        g_ptr_array_add (notes,
                         g_strdup_printf (_ ("\"%s\" is no param, and no source mentions such a macro, so varying it "
                                             "changes nothing. Check its spelling."),
                                          axis->name));
    }
}

#include "app/tune/tune-form.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/widgets/rows.h"

struct _StudioTuneForm
{
  GtkBox parent_instance;

  GtkSwitch *local, *exhaustive;
  AdwComboRow *step;
  GtkStringList *steps;
  GtkListBox *params; /* each row is named for its param */
  GtkEditable *defines;
  GtkSpinButton *budget;
};

G_DEFINE_FINAL_TYPE (StudioTuneForm, studio_tune_form, GTK_TYPE_BOX)

static void
on_entered (GtkWidget *row)
{
  gtk_widget_activate_action (row, "job.start", NULL);
}

static GtkWidget *
get_param_row (StudioTuneForm *self, int place)
{
  return GTK_WIDGET (gtk_list_box_get_row_at_index (self->params, place));
}

static GtkWidget *
ensure_param_row (StudioTuneForm *self, const char *name)
{
  GtkWidget *row;

  for (int i = 0; (row = get_param_row (self, i)); i++)
    if (g_str_equal (gtk_widget_get_name (row), name))
      return row;

  row = g_object_new (ADW_TYPE_ENTRY_ROW, "name", name, NULL);
  g_signal_connect (row, "entry-activated", G_CALLBACK (on_entered), NULL);
  gtk_list_box_append (self->params, row);
  return row;
}

static void
follow_params (StudioTuneForm *self, const Experiment *experiment)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_PARAMS);
  GtkWidget *row;

  for (int i = 0; (row = get_param_row (self, i));)
    if (g_strv_contains ((const char *const *) names, gtk_widget_get_name (row)))
      i++;
    else
      gtk_list_box_remove (self->params, row);

  for (guint i = 0; names[i]; i++)
    {
      const char *value = experiment_get (experiment, param_field (names[i]));
      /* Translators: a param and its value. */
      g_autofree char *title = g_strdup_printf (_ ("%s (now %s)"), names[i], value);
      g_autofree char *markup = rows_escape (title);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (ensure_param_row (self, names[i])), markup);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->params), names[0] != NULL);
}

void
studio_tune_form_follow (StudioTuneForm *self, const Experiment *experiment)
{
  g_auto (GStrv) steps = steps_list (experiment);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, _ ("All"));
  g_strv_builder_addv (builder, (const char **) steps);

  g_auto (GStrv) choices = g_strv_builder_end (builder);
  rows_fill_choices (self->steps, choices);
  gtk_widget_set_visible (GTK_WIDGET (self->step), steps[1] != NULL);
  follow_params (self, experiment);
}

static GStrv
read_varied (StudioTuneForm *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  /* Each "NAME=" starts another define, so that spaces may follow the commas. */
  g_auto (GStrv) defines = g_regex_split_simple ("[\\s;]+(?=\\w+\\s*=)", gtk_editable_get_text (self->defines), 0, 0);
  GtkWidget *row;

  for (int i = 0; (row = get_param_row (self, i)); i++)
    {
      g_autofree char *values = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row))));
      g_autofree char *spec = g_strconcat (gtk_widget_get_name (row), "=", values, NULL);

      if (*values)
        g_strv_builder_add (builder, spec);
    }
  for (guint i = 0; defines[i]; i++)
    if (*g_strstrip (defines[i]))
      g_strv_builder_add (builder, defines[i]);
  return g_strv_builder_end (builder);
}

TuneOptions
studio_tune_form_read (StudioTuneForm *self)
{
  guint step = adw_combo_row_get_selected (self->step);

  gtk_spin_button_update (self->budget);
  return (TuneOptions){ .vary = (const char *const *) read_varied (self),
                        .step = step > 0 ? g_strdup (gtk_string_list_get_string (self->steps, step)) : NULL,
                        .keep_local = !gtk_switch_get_active (self->local),
                        .exhaustive = gtk_switch_get_active (self->exhaustive),
                        .budget = gtk_spin_button_get_value (self->budget) };
}

void
tune_form_clear_options (TuneOptions *options)
{
  g_strfreev ((GStrv) options->vary);
  g_free ((char *) options->step);
}

static void
studio_tune_form_class_init (StudioTuneFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tune/tune-form.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, local);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, exhaustive);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, step);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, params);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, defines);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneForm, budget);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
studio_tune_form_init (StudioTuneForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_value (self->budget, TUNE_DEFAULT_BUDGET);
}

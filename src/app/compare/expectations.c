#include "app/compare/expectations.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/run/form.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/labels.h"
#include "engine/experiment/pipeline.h"

/* The template has an entry for each, whose id is the key as a file spells it. */
static const BufferKey keys[] = { BUFFER_EXPECT, BUFFER_TOLERANCE, BUFFER_MISMATCHES, BUFFER_SHAPE, BUFFER_COLUMNS };

struct _StudioExpectations
{
  StudioDialogWindow parent_instance;

  AdwComboRow *buffer;
  GtkStringList *names;
  GtkMenuButton *references;
  GtkWidget *fields, *file_group;
  GtkSwitch *only_in_tests;
  GtkLabel *problem;

  StudioProject *project;
  Plan *plan; /* the newest that could be made, or NULL */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (StudioExpectations, studio_expectations, STUDIO_TYPE_DIALOG_WINDOW)

static GtkEditable *
get_entry (StudioExpectations *self, BufferKey key)
{
  return GTK_EDITABLE (
      gtk_widget_get_template_child (GTK_WIDGET (self), STUDIO_TYPE_EXPECTATIONS, buffer_field (NULL, key).key));
}

static const char *
get_name (StudioExpectations *self)
{
  return gtk_string_list_get_string (self->names, adw_combo_row_get_selected (self->buffer));
}

static Field
get_field (StudioExpectations *self, BufferKey key)
{
  return buffer_field (get_name (self), key);
}

/* The field that gives the chosen buffer's data: its own, or else the argument of the first step that takes it. */
static Field
find_data (StudioExpectations *self)
{
  const Experiment *experiment = self->project->doc->experiment;
  Field own = get_field (self, BUFFER_DATA);

  for (guint i = 0; !experiment_get (experiment, own) && self->plan && i < self->plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (self->plan->steps, PlanStep, i);
      int position = kernel_find_parameter (step->kernel, own.name);
      if (position >= 0)
        return step_find_argument (experiment, step->name, step->kernel, position);
    }
  return own;
}

/* Only a buffer's own group can say how its file is read, so a file that a step names moves there. */
static gboolean
adopt_file (StudioExpectations *self, GError **error)
{
  g_autofree Field *source = field_copy (find_data (self));
  const char *data = experiment_get (self->project->doc->experiment, *source);

  return data == NULL || !source->is_argument
         || (studio_experiment_doc_set (self->project->doc, get_field (self, BUFFER_DATA), data, error)
             && studio_experiment_doc_set (self->project->doc, *source, NULL, error));
}

static void
show_problem (StudioExpectations *self, const GError *error)
{
  g_autofree char *shortened = form_shorten_paths (self->project, error ? error->message : "");

  label_show_text (self->problem, error ? shortened : NULL);
}

static void
on_entry_changed (GtkEditable *entry, StudioExpectations *self)
{
  if (self->filling)
    return;

  Field field = { GROUP_BUFFER, get_name (self), gtk_buildable_get_buildable_id (GTK_BUILDABLE (entry)) };
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autoptr (GError) error = NULL;

  if ((gtk_widget_is_ancestor (GTK_WIDGET (entry), self->file_group) && !adopt_file (self, &error))
      || !studio_experiment_doc_set (self->project->doc, field, *text ? text : NULL, &error))
    show_problem (self, error);
}

static void
on_when_toggled (StudioExpectations *self)
{
  if (self->filling)
    return;

  studio_experiment_doc_set (self->project->doc, get_field (self, BUFFER_WHEN),
                             gtk_switch_get_active (self->only_in_tests) ? "testing" : NULL, NULL);
}

static void
on_buffer_chosen (StudioExpectations *self)
{
  gtk_widget_set_sensitive (self->fields, get_name (self) != NULL);
  if (get_name (self) == NULL)
    return;

  const char *data = experiment_get (self->project->doc->experiment, find_data (self));
  const char *when = experiment_get (self->project->doc->experiment, get_field (self, BUFFER_WHEN));
  gboolean reads_file = data && strchr (data, '@');

  self->filling = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      GtkEditable *entry = get_entry (self, keys[i]);
      const char *value = experiment_get (self->project->doc->experiment, get_field (self, keys[i]));

      gtk_editable_set_text (entry, value ? value : "");
      reads_file |= value && gtk_widget_is_ancestor (GTK_WIDGET (entry), self->file_group);
    }
  gtk_widget_set_visible (self->file_group, reads_file);
  gtk_switch_set_active (self->only_in_tests, when && g_ascii_strcasecmp (when, "testing") == 0);
  self->filling = FALSE;
}

static void
add_name (StudioExpectations *self, const char *name, const char *wanted)
{
  guint place = 0;

  while (gtk_string_list_get_string (self->names, place)
         && !g_str_equal (gtk_string_list_get_string (self->names, place), name))
    place++;
  if (gtk_string_list_get_string (self->names, place) == NULL)
    gtk_string_list_append (self->names, name);
  if (g_strcmp0 (name, wanted) == 0)
    adw_combo_row_set_selected (self->buffer, place);
}

static void
keep_plan (StudioExpectations *self, const Result *result)
{
  if (result == NULL || result->plan == NULL)
    return;
  g_clear_pointer (&self->plan, plan_unref);
  self->plan = plan_ref (result->plan);
}

static void
list_buffers (StudioExpectations *self, const char *wanted)
{
  g_auto (GStrv) groups = pipeline_list (self->project->doc->experiment, GROUP_BUFFER);

  for (guint i = 0; self->plan && i < self->plan->buffers->len; i++)
    add_name (self, g_array_index (self->plan->buffers, PlanBuffer, i).name, wanted);
  for (char **name = groups; *name; name++)
    add_name (self, *name, wanted);
}

static void
list_references (StudioExpectations *self)
{
  const Build *build = self->project->results->good_build;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; build && i < build->kernels->len; i++)
    {
      const char *name = g_array_index (build->kernels, Kernel, i).name;
      g_autofree char *action = g_strconcat ("expectations.refer::", name, NULL);
      g_autoptr (GString) label = g_string_new (name);

      g_string_replace (label, "_", "__", 0);
      g_menu_append (menu, label->str, action);
    }
  gtk_menu_button_set_menu_model (self->references, build && build->kernels->len > 1 ? G_MENU_MODEL (menu) : NULL);
}

static void
on_project_changed (StudioExpectations *self)
{
  const Result *result = self->project->results->last;

  keep_plan (self, result);
  list_buffers (self, NULL);
  show_problem (self, result && result->step_ms->len == 0 ? result->error : NULL);
}

static void
refer (GtkWidget *widget, const char *action, GVariant *kernel)
{
  g_autofree char *text = g_strconcat ("reference:", g_variant_get_string (kernel, NULL), NULL);
  gtk_editable_set_text (get_entry (STUDIO_EXPECTATIONS (widget), BUFFER_EXPECT), text);
}

static void
on_file_chosen (GObject *window, GAsyncResult *result, gpointer unused)
{
  StudioExpectations *self = STUDIO_EXPECTATIONS (window);
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  if (file == NULL || g_file_peek_path (file) == NULL || !gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  g_autofree char *spec = pipeline_make_file_spec (self->project->doc->experiment, g_file_peek_path (file));
  gtk_editable_set_text (get_entry (self, BUFFER_EXPECT), spec);
}

static void
on_browse (GtkWidget *self)
{
  dialog_choose_file_async (self, CHOOSE_INPUT, NULL, on_file_chosen, NULL);
}

static void
on_run (StudioExpectations *self)
{
  studio_auto_run_run_now (self->project->auto_run);
  gtk_window_close (GTK_WINDOW (self));
}

static void
studio_expectations_unrealize (GtkWidget *widget)
{
  StudioExpectations *self = STUDIO_EXPECTATIONS (widget);

  studio_project_disconnect (self->project, self);
  g_signal_handlers_disconnect_by_data (self->buffer, self);
  GTK_WIDGET_CLASS (studio_expectations_parent_class)->unrealize (widget);
}

static void
studio_expectations_finalize (GObject *object)
{
  StudioExpectations *self = STUDIO_EXPECTATIONS (object);

  g_object_unref (self->project);
  g_clear_pointer (&self->plan, plan_unref);
  G_OBJECT_CLASS (studio_expectations_parent_class)->finalize (object);
}

static void
studio_expectations_class_init (StudioExpectationsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_expectations_finalize;
  widget_class->unrealize = studio_expectations_unrealize;
  gtk_widget_class_install_action (widget_class, "expectations.refer", "s", refer);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/compare/expectations.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, buffer);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, names);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, references);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, fields);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, file_group);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, only_in_tests);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectations, problem);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_bind_template_child_full (widget_class, buffer_field (NULL, keys[i]).key, FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_browse);
  gtk_widget_class_bind_template_callback (widget_class, on_run);
  gtk_widget_class_bind_template_callback (widget_class, on_when_toggled);
}

static void
studio_expectations_init (StudioExpectations *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_signal_connect (get_entry (self, keys[i]), "changed", G_CALLBACK (on_entry_changed), self);
      g_signal_connect_swapped (get_entry (self, keys[i]), "entry-activated", G_CALLBACK (on_run), self);
    }
}

void
studio_expectations_present (GtkWindow *parent, StudioProject *project, const char *buffer)
{
  StudioExpectations *self = g_object_new (STUDIO_TYPE_EXPECTATIONS, "transient-for", parent, NULL);

  self->project = g_object_ref (project);
  keep_plan (self, project->results->good);
  on_project_changed (self);
  list_buffers (self, buffer);
  list_references (self);
  on_buffer_chosen (self);
  g_signal_connect_swapped (self->buffer, "notify::selected", G_CALLBACK (on_buffer_chosen), self);
  g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (on_project_changed), self);
  g_signal_connect_swapped (project, "closed", G_CALLBACK (gtk_window_destroy), self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (get_entry (self, BUFFER_EXPECT)));
}

#include "app/compare/compare-window.h"

#include <glib/gi18n.h>

#include "app/compare/compare-results.h"
#include "app/project/typed-values.h"
#include "app/widgets/rows.h"
#include "base/fault.h"

struct _StudioCompareWindow
{
  StudioJobWindow parent_instance;

  GtkToggleButton *by_kernel;
  GtkListBox *devices;
  AdwComboRow *step, *first_kernel, *second_kernel;
  GtkStringList *steps, *kernels;
  GtkEditable *tolerance;
  GtkWidget *start;
  GtkStack *stack;
  AdwStatusPage *notice;
  AdwBin *results;

  StudioProject *project;
  StudioViewer *viewer;
  GPtrArray *listed; /* of Device, one for each row */
  Compare *compare;
};

G_DEFINE_FINAL_TYPE (StudioCompareWindow, studio_compare_window, STUDIO_TYPE_JOB_WINDOW)

static StudioCompareWindow *current;

static GtkCheckButton *
get_check (StudioCompareWindow *self, guint place)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->devices, (int) place);
  return GTK_CHECK_BUTTON (adw_action_row_get_activatable_widget (ADW_ACTION_ROW (row)));
}

static gboolean
have_same_id (gconstpointer one, gconstpointer other)
{
  return g_str_equal (((const Device *) one)->id, ((const Device *) other)->id);
}

static void
list_devices (StudioCompareWindow *self, Engine *engine)
{
  g_autoptr (GPtrArray) devices = engine_list_devices (engine);

  for (guint i = self->listed->len; i-- > 0;)
    if (!g_ptr_array_find_with_equal_func (devices, self->listed->pdata[i], have_same_id, NULL))
      {
        gtk_list_box_remove (self->devices, GTK_WIDGET (gtk_list_box_get_row_at_index (self->devices, (int) i)));
        g_ptr_array_remove_index (self->listed, i);
      }
  for (guint i = 0; i < devices->len; i++)
    {
      Device *device = devices->pdata[i];
      if (g_ptr_array_find_with_equal_func (self->listed, device, have_same_id, NULL))
        continue;

      AdwActionRow *row = rows_new (device->title, device->platform);
      /* The simulator is too slow to be taken along unasked. */
      GtkWidget *check =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "active", !device->is_simulator, "valign", GTK_ALIGN_CENTER, NULL);
      adw_action_row_set_title_lines (row, 2);
      adw_action_row_add_prefix (row, check);
      adw_action_row_set_activatable_widget (row, check);
      gtk_list_box_append (self->devices, GTK_WIDGET (row));
      g_ptr_array_add (self->listed, device_ref (device));
    }
}

static const char *
get_choice (AdwComboRow *row)
{
  GtkStringObject *item = adw_combo_row_get_selected_item (row);
  return item ? gtk_string_object_get_string (item) : NULL;
}

static void
update_kernels (StudioCompareWindow *self)
{
  const Build *build = self->project->results->good_build;
  g_auto (GStrv) steps = steps_list (self->project->doc->experiment);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; build && i < build->kernels->len; i++)
    g_strv_builder_add (builder, g_array_index (build->kernels, Kernel, i).name);

  g_auto (GStrv) kernels = g_strv_builder_end (builder);
  if (rows_fill_choices (self->kernels, kernels) && g_strv_length (kernels) > 1)
    adw_combo_row_set_selected (self->second_kernel, 1);
  rows_fill_choices (self->steps, steps);
  gtk_widget_set_visible (GTK_WIDGET (self->step), steps[1] != NULL);
}

static gboolean
request_devices (StudioCompareWindow *self, GPtrArray *requests, GError **error)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (gtk_check_button_get_active (get_check (self, i)))
      {
        Request *request = studio_job_make_request (self->project->job, GOAL_RUN);
        Context context = *request->context;
        context.device_query = ((Device *) self->listed->pdata[i])->id;
        request_set_context (request, &context);
        g_ptr_array_add (requests, request);
      }
  return requests->len > 1 || refuse (error, _ ("Choose at least two devices, or compare two kernels on one."));
}

static gboolean
request_kernels (StudioCompareWindow *self, GPtrArray *requests, GError **error)
{
  const char *kernels[] = { get_choice (self->first_kernel), get_choice (self->second_kernel) };

  if (g_strcmp0 (kernels[0], kernels[1]) == 0)
    return refuse (error, _ ("Choose two different kernels. Both must be in the source, and it must build."));
  for (guint i = 0; i < G_N_ELEMENTS (kernels); i++)
    {
      Request *request = studio_job_make_request (self->project->job, GOAL_RUN);
      g_ptr_array_add (requests, request);
      if (!experiment_set (request->experiment, step_field (get_choice (self->step), STEP_KERNEL), kernels[i], error))
        return FALSE;
    }
  return TRUE;
}

static void
on_compared (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioCompareWindow) self = data;
  g_autoptr (Compare) compare = compare_perform_finish (task);

  if (!studio_job_window_end (data))
    return;
  if (studio_job_window_was_stopped (data))
    {
      rows_show_status (self->notice, _ ("Stopped"), _ ("Nothing was compared."));
      return;
    }

  self->compare = g_steal_pointer (&compare);
  adw_bin_set_child (self->results, compare_results_new (self->compare));
  gtk_stack_set_visible_child_name (self->stack, "results");
}

static void
start (StudioJobWindow *window)
{
  StudioCompareWindow *self = STUDIO_COMPARE_WINDOW (window);
  g_autoptr (GPtrArray) requests = g_ptr_array_new_with_free_func ((GDestroyNotify) request_free);
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->tolerance)));
  g_autoptr (GError) error = NULL;
  Tolerance tolerance = { 0 };

  if ((*text && !tolerance_parse (text, &tolerance, &error))
      || !(gtk_toggle_button_get_active (self->by_kernel) ? request_kernels : request_devices) (self, requests, &error))
    {
      rows_show_status (self->notice, _ ("Cannot Compare"), error->message);
      return;
    }

  adw_bin_set_child (self->results, NULL);
  g_clear_pointer (&self->compare, compare_free);
  gtk_stack_set_visible_child_name (self->stack, "busy");
  compare_perform_async (g_steal_pointer (&requests), *text ? &tolerance : NULL, self->project->engine,
                         studio_job_window_begin (window), on_compared, g_object_ref (self));
}

static void
show_difference (GtkWidget *widget, const char *action, GVariant *target)
{
  StudioCompareWindow *self = STUDIO_COMPARE_WINDOW (widget);
  guint row_place, buffer_place;
  guint64 index;

  g_variant_get (target, COMPARE_SHOW_TYPE, &row_place, &buffer_place, &index);

  const CompareRow *row = &g_array_index (self->compare->rows, CompareRow, row_place);
  g_autofree char *name = g_utf8_make_valid (self->compare->reference->label, -1);
  studio_viewer_set_result (self->viewer, row->result);
  studio_viewer_compare_with (self->viewer, self->compare->reference->result, name);
  studio_viewer_show_element (self->viewer, g_array_index (row->buffers, CompareBuffer, buffer_place).buffer->name,
                              index);
  gtk_widget_set_visible (widget, FALSE);
}

static void
on_tolerance_entered (GtkWidget *self)
{
  gtk_widget_activate_action (self, "job.start", NULL);
}

static void
studio_compare_window_unrealize (GtkWidget *widget)
{
  StudioCompareWindow *self = STUDIO_COMPARE_WINDOW (widget);

  g_signal_handlers_disconnect_by_data (self->project->engine, self);
  studio_project_disconnect (self->project, self);
  current = NULL;
  GTK_WIDGET_CLASS (studio_compare_window_parent_class)->unrealize (widget);
}

static void
studio_compare_window_finalize (GObject *object)
{
  StudioCompareWindow *self = STUDIO_COMPARE_WINDOW (object);

  g_object_unref (self->project);
  g_ptr_array_unref (self->listed);
  g_clear_pointer (&self->compare, compare_free);
  G_OBJECT_CLASS (studio_compare_window_parent_class)->finalize (object);
}

static void
studio_compare_window_class_init (StudioCompareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_compare_window_finalize;
  widget_class->unrealize = studio_compare_window_unrealize;
  STUDIO_JOB_WINDOW_CLASS (klass)->start = start;
  gtk_widget_class_install_action (widget_class, COMPARE_SHOW_ACTION, COMPARE_SHOW_TYPE, show_difference);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/compare/compare-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, by_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, step);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, first_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, second_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, kernels);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, tolerance);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, start);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioCompareWindow, results);
  gtk_widget_class_bind_template_callback (widget_class, on_tolerance_entered);
}

static void
studio_compare_window_init (StudioCompareWindow *self)
{
  self->listed = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_compare_window_present (GtkWindow *parent, StudioProject *project, StudioViewer *viewer)
{
  StudioCompareWindow *self = current;

  if (self && self->project != project)
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self)));
  if (self == NULL)
    {
      Engine *engine = project->engine;

      self = g_object_new (STUDIO_TYPE_COMPARE_WINDOW, "transient-for", parent, NULL);
      self->project = g_object_ref (project);
      self->viewer = viewer;
      current = self;
      g_signal_connect_swapped (engine, "changed", G_CALLBACK (list_devices), self);
      g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (update_kernels), self);
      g_signal_connect_swapped (project, "closed", G_CALLBACK (gtk_window_destroy), self);
      list_devices (self, engine);
      gtk_window_set_focus (GTK_WINDOW (self), self->start);
    }
  update_kernels (self);
  gtk_window_present (GTK_WINDOW (self));
}

/* The Compare page: runs a project on several devices, or with two kernels, and lists where the buffers differ. */

#include <glib/gi18n.h>

#include "app/compare/compare-results.h"
#include "app/project/typed-values.h"
#include "app/widgets/job-page.h"
#include "app/widgets/rows.h"
#include "app/widgets/split.h"
#include "base/fault.h"

#define get_project studio_project_view_get_project

G_DECLARE_FINAL_TYPE (StudioComparisonPage, studio_comparison_page, STUDIO, COMPARISON_PAGE, StudioJobPage)

struct _StudioComparisonPage
{
  StudioJobPage parent_instance;

  GtkToggleButton *by_kernel;
  GtkListBox *devices;
  AdwComboRow *step, *first_kernel, *second_kernel;
  GtkStringList *steps, *kernels;
  GtkEditable *tolerance;
  GtkStack *stack;
  AdwStatusPage *notice;
  AdwBin *results;

  GPtrArray *listed; /* of Device, one for each row */
  Compare *compare;
};

G_DEFINE_FINAL_TYPE (StudioComparisonPage, studio_comparison_page, STUDIO_TYPE_JOB_PAGE)

static GtkCheckButton *
get_check (StudioComparisonPage *self, guint place)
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
list_devices (StudioComparisonPage *self, Engine *engine)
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
update_kernels (StudioProjectView *view, StudioProject *project)
{
  StudioComparisonPage *self = STUDIO_COMPARISON_PAGE (view);
  const Build *build = project->results->good_build;
  g_auto (GStrv) steps = steps_list (project->doc->experiment);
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
request_devices (StudioComparisonPage *self, GPtrArray *requests, GError **error)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (gtk_check_button_get_active (get_check (self, i)))
      {
        Request *request = studio_job_make_request (get_project (self)->job, GOAL_RUN);
        Context context = *request->context;
        context.device_query = ((Device *) self->listed->pdata[i])->id;
        request_set_context (request, &context);
        g_ptr_array_add (requests, request);
      }
  return requests->len > 1 || refuse (error, _ ("Choose at least two devices, or compare two kernels on one."));
}

static gboolean
request_kernels (StudioComparisonPage *self, GPtrArray *requests, GError **error)
{
  const char *kernels[] = { get_choice (self->first_kernel), get_choice (self->second_kernel) };

  if (g_strcmp0 (kernels[0], kernels[1]) == 0)
    return refuse (error, _ ("Choose two different kernels. Both must be in the source, and it must build."));
  for (guint i = 0; i < G_N_ELEMENTS (kernels); i++)
    {
      Request *request = studio_job_make_request (get_project (self)->job, GOAL_RUN);
      g_ptr_array_add (requests, request);
      if (!experiment_set (request->experiment, step_field (get_choice (self->step), STEP_KERNEL), kernels[i], error))
        return FALSE;
    }
  return TRUE;
}

static void
on_compared (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioComparisonPage) self = data;
  g_autoptr (Compare) compare = compare_perform_finish (task);

  if (!studio_job_page_end (data))
    return;
  if (studio_job_page_was_stopped (data))
    {
      rows_show_status (self->notice, _ ("Stopped"), _ ("Nothing was compared."));
      return;
    }

  self->compare = g_steal_pointer (&compare);
  adw_bin_set_child (self->results, compare_results_new (self->compare));
  gtk_stack_set_visible_child_name (self->stack, "results");
}

static void
start (StudioJobPage *page)
{
  StudioComparisonPage *self = STUDIO_COMPARISON_PAGE (page);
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
  compare_perform_async (g_steal_pointer (&requests), *text ? &tolerance : NULL, get_project (self)->engine,
                         studio_job_page_begin (self, _ ("Comparing…")), on_compared, g_object_ref (self));
}

static void
show_difference (GtkWidget *widget, const char *action, GVariant *target)
{
  StudioComparisonPage *self = STUDIO_COMPARISON_PAGE (widget);
  guint row_place, buffer_place;
  guint64 index;

  g_variant_get (target, COMPARE_SHOW_TYPE, &row_place, &buffer_place, &index);

  const CompareRow *row = &g_array_index (self->compare->rows, CompareRow, row_place);
  g_autofree char *name = g_utf8_make_valid (self->compare->reference->label, -1);
  Mismatch mismatch = { row->result,
                        self->compare->reference->result,
                        name,
                        { row->label, name },
                        g_array_index (row->buffers, CompareBuffer, buffer_place).buffer->name,
                        index };
  g_signal_emit_by_name (get_project (self), "mismatch-wanted", &mismatch);
}

static void
on_tolerance_entered (GtkWidget *self)
{
  gtk_widget_activate_action (self, "job.start", NULL);
}

static void
set_up (StudioComparisonPage *self)
{
  Engine *engine = get_project (self)->engine;

  g_signal_connect_object (engine, "changed", G_CALLBACK (list_devices), self, G_CONNECT_SWAPPED);
  list_devices (self, engine);
}

static void
studio_comparison_page_finalize (GObject *object)
{
  StudioComparisonPage *self = STUDIO_COMPARISON_PAGE (object);

  g_ptr_array_unref (self->listed);
  g_clear_pointer (&self->compare, compare_free);
  G_OBJECT_CLASS (studio_comparison_page_parent_class)->finalize (object);
}

static void
studio_comparison_page_class_init (StudioComparisonPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_comparison_page_finalize;
  studio_project_view_class_watch (klass, "last", update_kernels);
  STUDIO_JOB_PAGE_CLASS (klass)->start = start;
  STUDIO_JOB_PAGE_CLASS (klass)->start_tooltip = _ ("Run Each, and Compare the Buffers");
  g_type_ensure (STUDIO_TYPE_SPLIT);
  gtk_widget_class_install_action (widget_class, COMPARE_SHOW_ACTION, COMPARE_SHOW_TYPE, show_difference);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/compare/comparison-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, by_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, step);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, first_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, second_kernel);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, kernels);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, tolerance);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioComparisonPage, results);
  gtk_widget_class_bind_template_callback (widget_class, on_tolerance_entered);
}

static void
studio_comparison_page_init (StudioComparisonPage *self)
{
  self->listed = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "notify::project", G_CALLBACK (set_up), NULL);
}

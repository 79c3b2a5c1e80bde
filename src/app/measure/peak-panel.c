#include "app/measure/peak-panel.h"

#include <glib/gi18n.h>

#include "app/charts/bars.h"
#include "app/measure/roofline.h"
#include "app/project/benchmarks.h"
#include "app/project/typed-values.h"

struct _StudioPeakPanel
{
  AdwBin parent_instance;

  GtkDropDown *step;
  GtkStringList *steps;
  GtkGrid *shares;
  StudioRoofline *roofline;
  GtkLabel *advice;
  GtkWidget *measure_peak;
  GtkEditable *bytes, *operations; /* each has its key for a name */

  StudioProject *project;
  StudioBenchmarks *benchmarks;
  Result *result;
  gboolean filling; /* the widgets are changing, but not by the user's hand */
};

G_DEFINE_FINAL_TYPE (StudioPeakPanel, studio_peak_panel, ADW_TYPE_BIN)

static Field
get_field (StudioPeakPanel *self, GtkEditable *entry)
{
  return step_field (gtk_string_list_get_string (self->steps, gtk_drop_down_get_selected (self->step)),
                     entry == self->bytes ? STEP_BYTES : STEP_OPERATIONS);
}

static void
add_share (StudioPeakPanel *self, const char *name, double value, const char *unit, double peak)
{
  if (value <= 0)
    return;

  double share = peak > 0 ? value / peak : 0;
  g_autofree char *figure = bars_format_figure (value, unit);
  g_autofree char *whole = bars_format_figure (peak, unit);
  /* Translators: "27% of 812 GB/s". */
  g_autofree char *remark = g_strdup_printf (_ ("%.*f%% of %s"), share < 0.1, share * 100, whole);

  bars_add (self->shares, name, (Bar){ .to = share, .series = 1 }, figure, peak > 0 ? remark : NULL);
}

static const char *
advise (StudioPeakPanel *self, const Throughput *step)
{
  const char *failure = studio_benchmarks_get_failure (self->benchmarks, self->result->device);

  if (self->result->device->is_simulator)
    return _ ("The simulator has no peak, and its times say nothing about hardware. Choose a real device.");
  if (failure)
    return failure;
  if (step->peak_gbps <= 0)
    return _ ("This device’s peak is not known yet. Its benchmark takes a few seconds.");
  if (step->operations <= 0)
    return _ ("Enter the operations of one launch to place this step under the roof.");
  if (step->bandwidth_share > 1)
    return _ ("This step passes the memory’s peak: its data fits a cache, or it moves fewer bytes than were counted.");
  return step->memory_bound ? _ ("At this many operations a byte, the memory sets the limit.")
                            : _ ("At this many operations a byte, the arithmetic sets the limit.");
}

static void
show_throughput (StudioPeakPanel *self)
{
  const Peaks *peaks = studio_benchmarks_get_peaks (self->benchmarks, self->result->device);
  Throughput step = throughput_compute (self->result, gtk_drop_down_get_selected (self->step), peaks);
  g_autofree char *size = g_format_size ((guint64) MIN (step.bytes, 1e18));
  g_autofree char *guess = g_strdup_printf (_ ("Its buffers’ sizes: %s in all"), size);

  bars_clear (self->shares);
  add_share (self, _ ("Memory"), step.gbps, "GB/s", step.peak_gbps);
  add_share (self, _ ("Arithmetic"), step.gflops, peak_get_info (step.arithmetic)->unit, step.peak_gflops);
  studio_roofline_show (self->roofline, &step);
  gtk_label_set_text (self->advice, advise (self, &step));
  gtk_widget_set_visible (self->measure_peak, step.peak_gbps <= 0 && !self->result->device->is_simulator);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->bytes), step.bytes_stated ? _ ("Its buffers’ sizes") : guess);
}

static void
fill_field (StudioPeakPanel *self, GtkEditable *field)
{
  const char *value = experiment_get (self->project->doc->experiment, get_field (self, field));

  if (!g_str_equal (gtk_editable_get_text (field), value ? value : ""))
    gtk_editable_set_text (field, value ? value : "");
}

static void
on_step_chosen (StudioPeakPanel *self)
{
  if (self->filling || self->result == NULL)
    return;

  self->filling = TRUE;
  fill_field (self, self->bytes);
  fill_field (self, self->operations);
  self->filling = FALSE;
  show_throughput (self);
}

static void
on_field_changed (StudioPeakPanel *self, GtkEditable *field)
{
  if (self->filling)
    return;

  g_auto (GStrv) steps = steps_list (self->project->doc->experiment);
  const char *text = gtk_editable_get_text (field);
  g_autoptr (GError) error = NULL;

  if (!g_strv_contains ((const char *const *) steps, get_field (self, field).name))
    gtk_label_set_text (self->advice, _ ("This step has been renamed or removed. Measure again."));
  else if (!studio_experiment_doc_set (self->project->doc, get_field (self, field), *text ? text : NULL, &error))
    gtk_label_set_text (self->advice, error->message);
}

static void
on_field_entered (GtkWidget *self)
{
  gtk_widget_activate_action (self, "job.start", NULL);
}

void
studio_peak_panel_show (StudioPeakPanel *self, StudioProject *project, Result *result)
{
  guint chosen = gtk_drop_down_get_selected (self->step), count = result->measurement->steps->len;

  if (self->project == NULL)
    {
      self->project = project;
      self->benchmarks = studio_benchmarks_get (project->engine);
      g_signal_connect_object (self->benchmarks, "changed", G_CALLBACK (show_throughput), self, G_CONNECT_SWAPPED);
    }
  g_clear_pointer (&self->result, result_unref);
  self->result = result_ref (result);
  studio_benchmarks_load (self->benchmarks, result->device);

  self->filling = TRUE;
  gtk_string_list_splice (self->steps, 0, g_list_model_get_n_items (G_LIST_MODEL (self->steps)), NULL);
  for (guint i = 0; i < count; i++)
    gtk_string_list_append (self->steps, g_array_index (result->plan->steps, PlanStep, i).name);
  gtk_drop_down_set_selected (self->step, chosen < count ? chosen : 0);
  gtk_widget_set_visible (GTK_WIDGET (self->step), count > 1);
  self->filling = FALSE;
  on_step_chosen (self);
}

static void
studio_peak_panel_dispose (GObject *object)
{
  StudioPeakPanel *self = STUDIO_PEAK_PANEL (object);

  self->filling = TRUE;
  g_clear_pointer (&self->result, result_unref);
  G_OBJECT_CLASS (studio_peak_panel_parent_class)->dispose (object);
}

static void
studio_peak_panel_class_init (StudioPeakPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_peak_panel_dispose;
  g_type_ensure (STUDIO_TYPE_ROOFLINE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/measure/peak-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, step);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, shares);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, roofline);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, advice);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, measure_peak);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, bytes);
  gtk_widget_class_bind_template_child (widget_class, StudioPeakPanel, operations);
  gtk_widget_class_bind_template_callback (widget_class, on_step_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_field_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_field_entered);
}

static void
studio_peak_panel_init (StudioPeakPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

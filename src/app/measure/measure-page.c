/* The Measure page: times a run until the median is stable, and shows its steps, timeline, history and share of the
 * peak. */

#include <glib/gi18n.h>

#include "app/charts/bars.h"
#include "app/measure/history.h"
#include "app/measure/peak-panel.h"
#include "app/project/benchmarks.h"
#include "app/widgets/job-page.h"
#include "app/widgets/rows.h"
#include "app/widgets/wrap-box.h"
#include "base/fault.h"
#include "engine/timing/timeline.h"

#define get_project studio_project_view_get_project

G_DECLARE_FINAL_TYPE (StudioMeasurePage, studio_measure_page, STUDIO, MEASURE_PAGE, StudioJobPage)

struct _StudioMeasurePage
{
  StudioJobPage parent_instance;

  GtkStack *stack;
  GtkLabel *failure, *total, *change, *ending;
  AdwStatusPage *notice;
  GtkGrid *steps, *timeline, *history;
  StudioPeakPanel *peak_panel;

  StudioBenchmarks *benchmarks;
  Device *device;   /* of the measurement that is shown, or NULL */
  GBytes *settings; /* of the one that is under way, or NULL */
  gboolean measures_peak;
};

G_DEFINE_FINAL_TYPE (StudioMeasurePage, studio_measure_page, STUDIO_TYPE_JOB_PAGE)

static void
update_activity (StudioMeasurePage *self)
{
  gboolean is_benchmarking = studio_benchmarks_is_busy (self->benchmarks);

  if (self->measures_peak && !is_benchmarking)
    {
      self->measures_peak = FALSE;
      studio_job_page_end (self);
    }
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "measure.peak",
                                 !studio_job_page_is_busy (self) && !is_benchmarking);
  if (!self->measures_peak)
    {
      studio_job_page_say (self, self->settings ? _ ("Repeating the run until its median is stable…")
                                 : self->device ? self->device->title
                                                : "");
      return;
    }

  double fraction;
  g_autofree char *sentence = studio_benchmarks_describe_progress (self->benchmarks, &fraction);
  studio_job_page_say (self, sentence);
  studio_job_page_set_progress (self, fraction);
}

static void
show_steps (StudioMeasurePage *self, const Result *result)
{
  const GArray *steps = result->measurement->steps;
  double longest = G_MINDOUBLE;

  for (guint i = 0; i < steps->len; i++)
    longest = MAX (longest, g_array_index (steps, Spread, i).upper_quartile);

  bars_clear (self->steps);
  for (guint i = 0; i < steps->len; i++)
    {
      const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, i);
      const Spread *time = &g_array_index (steps, Spread, i);
      g_autofree char *figure = measurement_format (time);
      g_autofree char *least = measurement_format_time (time->min), *most = measurement_format_time (time->max);
      /* Translators: the shortest time and the longest. */
      g_autofree char *range = g_strdup_printf (_ ("%s to %s"), least, most);
      Bar bar = { 0, time->median / longest, time->lower_quartile / longest, time->upper_quartile / longest };

      bars_add (self->steps, steps->len > 1 ? step->name : step->kernel->name, bar, figure, range);
    }
}

static void
show_timeline (StudioMeasurePage *self, const Result *result)
{
  static const guint series[] = { [SPAN_KERNEL] = 0, [SPAN_UPLOAD] = 2, [SPAN_DOWNLOAD] = 2, [SPAN_BUILD] = 3 };
  g_autoptr (GArray) spans = timeline_new (result);
  const Span *last = &g_array_index (spans, Span, spans->len - 1);
  double end = MAX (G_MINDOUBLE, last->start_ms + last->ms);

  bars_clear (self->timeline);
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      g_autofree char *time = measurement_format_time (span->ms);
      Bar bar = { span->start_ms / end, (span->start_ms + span->ms) / end, .series = series[span->kind] };

      bars_add (self->timeline, span->label, bar, span->kind == SPAN_BUILD && !result->built ? _ ("Reused") : time,
                NULL);
    }
}

static void
show_measurement (StudioMeasurePage *self, Result *result)
{
  g_autofree char *total = measurement_format (&result->measurement->total);
  g_autofree char *change = history_describe_newest (get_project (self));
  g_autofree char *ending = measurement_describe_end (result->measurement);

  g_clear_pointer (&self->device, device_unref);
  self->device = device_ref (result->device);
  gtk_label_set_text (self->total, total);
  gtk_label_set_text (self->change, change);
  gtk_label_set_text (self->ending, ending);
  show_steps (self, result);
  show_timeline (self, result);
  history_show (get_project (self), self->history);
  studio_peak_panel_show (self->peak_panel, get_project (self), result);
  gtk_stack_set_visible_child_name (self->stack, "figures");
}

/* The last figures stay below it, with the fields in which the mistake may lie. */
static void
show_failure (StudioMeasurePage *self, const GError *error)
{
  gboolean stopped = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text = g_utf8_make_valid (error->message, -1);
  g_autofree char *sentence = g_strdup_printf (_ ("Could not measure, so these are the earlier figures. %s"), text);
  g_autofree char *markup = rows_escape (text);

  gtk_label_set_text (self->failure, sentence);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), self->device && !stopped);
  adw_status_page_set_title (self->notice, stopped ? _ ("Stopped") : _ ("Could Not Measure"));
  adw_status_page_set_description (self->notice, stopped ? _ ("Nothing was measured.") : markup);
}

static void
on_measured (GObject *project, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioMeasurePage) self = data;
  g_autoptr (GBytes) settings = g_steal_pointer (&self->settings);
  g_autoptr (Result) result = studio_job_perform_finish (task);

  if (!studio_job_page_end (self))
    return;
  if (result->error)
    show_failure (self, result->error);
  else
    {
      history_add (get_project (self), result, settings);
      show_measurement (self, result);
    }
  update_activity (self);
}

static void
on_stopped (StudioMeasurePage *self)
{
  if (self->measures_peak)
    studio_benchmarks_stop (self->benchmarks);
  if (self->settings)
    studio_job_stop (get_project (self)->job);
}

static void
begin (StudioMeasurePage *self)
{
  g_signal_connect_object (studio_job_page_begin (self, _ ("Measuring…")), "cancelled", G_CALLBACK (on_stopped), self,
                           G_CONNECT_SWAPPED);
}

static void
start (StudioJobPage *page)
{
  StudioMeasurePage *self = STUDIO_MEASURE_PAGE (page);

  if (studio_benchmarks_is_busy (self->benchmarks))
    {
      g_autoptr (GError) error = NULL;

      refuse (&error, _ ("A benchmark is running, and would spoil the times. Measure once it has ended."));
      show_failure (self, error);
      return;
    }

  Request *request = studio_job_make_request (get_project (self)->job, GOAL_RUN);
  request->run.repeat.on = TRUE;
  begin (self);
  self->settings = studio_experiment_doc_dup_text (get_project (self)->doc);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), FALSE);
  adw_status_page_set_title (self->notice, _ ("Measuring…"));
  adw_status_page_set_description (self->notice, NULL);
  studio_job_perform_async (get_project (self)->job, request, on_measured, g_object_ref (self));
  update_activity (self);
}

static void
measure_peak (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioMeasurePage *self = STUDIO_MEASURE_PAGE (widget);

  begin (self);
  self->measures_peak = TRUE;
  studio_benchmarks_add (self->benchmarks, self->device);
}

static void
set_up (StudioMeasurePage *self)
{
  self->benchmarks = studio_benchmarks_get (get_project (self)->engine);
  g_signal_connect_object (self->benchmarks, "changed", G_CALLBACK (update_activity), self, G_CONNECT_SWAPPED);
}

static void
studio_measure_page_finalize (GObject *object)
{
  StudioMeasurePage *self = STUDIO_MEASURE_PAGE (object);

  g_clear_pointer (&self->device, device_unref);
  G_OBJECT_CLASS (studio_measure_page_parent_class)->finalize (object);
}

static void
studio_measure_page_class_init (StudioMeasurePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_measure_page_finalize;
  STUDIO_JOB_PAGE_CLASS (klass)->start = start;
  STUDIO_JOB_PAGE_CLASS (klass)->start_tooltip = _ ("Measure (F6)");
  gtk_widget_class_install_action (widget_class, "measure.peak", NULL, measure_peak);

  g_type_ensure (STUDIO_TYPE_PEAK_PANEL);
  g_type_ensure (STUDIO_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/measure/measure-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, failure);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, total);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, change);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, ending);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, timeline);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, history);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasurePage, peak_panel);
}

static void
studio_measure_page_init (StudioMeasurePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "notify::project", G_CALLBACK (set_up), NULL);
}

#include "app/measure/measure-window.h"

#include <glib/gi18n.h>

#include "app/charts/bars.h"
#include "app/measure/history.h"
#include "app/measure/peak-panel.h"
#include "app/project/benchmarks.h"
#include "app/widgets/rows.h"
#include "base/fault.h"
#include "engine/timing/timeline.h"

#define PULSE_MS 100

struct _StudioMeasureWindow
{
  StudioJobWindow parent_instance;

  GtkProgressBar *progress;
  GtkStack *stack;
  GtkLabel *failure, *total, *change, *ending;
  AdwStatusPage *notice;
  GtkGrid *steps, *timeline, *history;
  StudioPeakPanel *peak_panel;

  StudioProject *project;
  StudioBenchmarks *benchmarks;
  Device *device;   /* of the measurement that is shown, or NULL */
  GBytes *settings; /* of the one that is under way, or NULL */
  gboolean measures_peak;
  guint pulse_timer;
};

G_DEFINE_FINAL_TYPE (StudioMeasureWindow, studio_measure_window, STUDIO_TYPE_JOB_WINDOW)

static StudioMeasureWindow *current;

static char *
describe_activity (StudioMeasureWindow *self)
{
  if (self->measures_peak)
    {
      double fraction;
      char *sentence = studio_benchmarks_describe_progress (self->benchmarks, &fraction);

      gtk_progress_bar_set_fraction (self->progress, fraction);
      return sentence;
    }
  if (self->settings)
    return g_strdup (_ ("Repeating the run until its median is stable…"));
  return g_utf8_make_valid (self->device ? self->device->title : "", -1);
}

static void
update_activity (StudioMeasureWindow *self)
{
  if (self->measures_peak && !studio_benchmarks_is_busy (self->benchmarks))
    {
      self->measures_peak = FALSE;
      studio_job_window_end (STUDIO_JOB_WINDOW (self));
    }

  gboolean busy = studio_job_window_is_busy (STUDIO_JOB_WINDOW (self));
  g_autofree char *activity = describe_activity (self);

  studio_dialog_window_set_subtitle (self, activity);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "measure.peak",
                                 !busy && !studio_benchmarks_is_busy (self->benchmarks));
}

static void
show_steps (StudioMeasureWindow *self, const Result *result)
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
show_timeline (StudioMeasureWindow *self, const Result *result)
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
show_measurement (StudioMeasureWindow *self, Result *result)
{
  g_autofree char *total = measurement_format (&result->measurement->total);
  g_autofree char *change = history_describe_newest (self->project);
  g_autofree char *ending = measurement_describe_end (result->measurement);

  g_clear_pointer (&self->device, device_unref);
  self->device = device_ref (result->device);
  gtk_label_set_text (self->total, total);
  gtk_label_set_text (self->change, change);
  gtk_label_set_text (self->ending, ending);
  show_steps (self, result);
  show_timeline (self, result);
  history_show (self->project, self->history);
  studio_peak_panel_show (self->peak_panel, self->project, result);
  gtk_stack_set_visible_child_name (self->stack, "figures");
}

/* The last figures stay below it, with the fields in which the mistake may lie. */
static void
show_failure (StudioMeasureWindow *self, const GError *error)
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
  g_autoptr (StudioMeasureWindow) self = data;
  g_autoptr (GBytes) settings = g_steal_pointer (&self->settings);
  g_autoptr (Result) result = studio_job_perform_finish (task);

  g_clear_handle_id (&self->pulse_timer, g_source_remove);
  if (!studio_job_window_end (STUDIO_JOB_WINDOW (self)))
    return;
  /* A bar that has pulsed keeps the frame clock running, even when hidden. */
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), 0);
  if (result->error)
    show_failure (self, result->error);
  else
    {
      history_add (self->project, result, settings);
      show_measurement (self, result);
    }
  update_activity (self);
}

static gboolean
pulse (gpointer progress)
{
  gtk_progress_bar_pulse (progress);
  return G_SOURCE_CONTINUE;
}

/* Closing the window comes here too, perhaps long after the job has ended. */
static void
on_stopped (StudioMeasureWindow *self)
{
  if (self->measures_peak)
    studio_benchmarks_stop (self->benchmarks);
  if (self->settings)
    studio_job_stop (self->project->job);
}

static void
begin (StudioMeasureWindow *self)
{
  g_signal_connect_swapped (studio_job_window_begin (STUDIO_JOB_WINDOW (self)), "cancelled", G_CALLBACK (on_stopped),
                            self);
}

static void
start (StudioJobWindow *window)
{
  StudioMeasureWindow *self = STUDIO_MEASURE_WINDOW (window);

  if (studio_benchmarks_is_busy (self->benchmarks))
    {
      g_autoptr (GError) error = NULL;

      refuse (&error, _ ("A benchmark is running, and would spoil the times. Measure once it has ended."));
      show_failure (self, error);
      return;
    }

  Request *request = studio_job_make_request (self->project->job, GOAL_RUN);
  request->run.repeat.on = TRUE;
  begin (self);
  self->settings = studio_experiment_doc_dup_text (self->project->doc);
  self->pulse_timer = g_timeout_add (PULSE_MS, pulse, self->progress);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), FALSE);
  adw_status_page_set_title (self->notice, _ ("Measuring…"));
  adw_status_page_set_description (self->notice, NULL);
  studio_job_perform_async (self->project->job, request, on_measured, g_object_ref (self));
  update_activity (self);
}

static void
measure_peak (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioMeasureWindow *self = STUDIO_MEASURE_WINDOW (widget);

  begin (self);
  self->measures_peak = TRUE;
  studio_benchmarks_add (self->benchmarks, self->device);
}

static void
studio_measure_window_unrealize (GtkWidget *widget)
{
  StudioMeasureWindow *self = STUDIO_MEASURE_WINDOW (widget);

  g_signal_handlers_disconnect_by_data (self->benchmarks, self);
  g_clear_handle_id (&self->pulse_timer, g_source_remove);
  current = NULL;
  GTK_WIDGET_CLASS (studio_measure_window_parent_class)->unrealize (widget);
}

static void
studio_measure_window_finalize (GObject *object)
{
  StudioMeasureWindow *self = STUDIO_MEASURE_WINDOW (object);

  g_object_unref (self->project);
  g_clear_pointer (&self->device, device_unref);
  G_OBJECT_CLASS (studio_measure_window_parent_class)->finalize (object);
}

static void
studio_measure_window_class_init (StudioMeasureWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_measure_window_finalize;
  widget_class->unrealize = studio_measure_window_unrealize;
  STUDIO_JOB_WINDOW_CLASS (klass)->start = start;
  gtk_widget_class_install_action (widget_class, "measure.peak", NULL, measure_peak);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F6, 0, "job.start", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F5, GDK_SHIFT_MASK, "job.stop", NULL);

  g_type_ensure (STUDIO_TYPE_PEAK_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/measure/measure-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, total);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, change);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, ending);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, timeline);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, history);
  gtk_widget_class_bind_template_child (widget_class, StudioMeasureWindow, peak_panel);
}

static void
studio_measure_window_init (StudioMeasureWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_measure_window_present (GtkWindow *parent, StudioProject *project)
{
  StudioMeasureWindow *self = current;

  if (self && self->project != project)
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self)));
  if (self == NULL)
    {
      self = g_object_new (STUDIO_TYPE_MEASURE_WINDOW, "transient-for", parent, NULL);
      self->project = g_object_ref (project);
      self->benchmarks = studio_benchmarks_get (project->engine);
      current = self;
      g_signal_connect_swapped (self->benchmarks, "changed", G_CALLBACK (update_activity), self);
      update_activity (self);
    }
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "job.start", NULL);
}

#include "app/tune/tune-window.h"

#include <glib/gi18n.h>

#include "app/tune/heat-map.h"
#include "app/tune/trial-table.h"
#include "app/tune/trials.h"
#include "app/tune/tune-form.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/rows.h"
#include "base/tasks.h"
#include "engine/result/measurement.h"

#define PROGRESS_INTERVAL_MS 500

struct _StudioTuneWindow
{
  StudioJobWindow parent_instance;

  StudioTuneForm *form;
  GtkStack *stack;
  AdwStatusPage *notice;
  StudioHeatMap *map;
  StudioTrialTable *table;
  GtkProgressBar *progress;
  GtkLabel *summary;

  StudioProject *project;
  GPtrArray *trials; /* by number */
  TuneTrial *winner; /* among them, once the search has ended; or NULL */
  gint64 began;
  double budget;
  guint timer;
};

G_DEFINE_FINAL_TYPE (StudioTuneWindow, studio_tune_window, STUDIO_TYPE_JOB_WINDOW)

static StudioTuneWindow *current;

/* What the thread may read. */
typedef struct
{
  Request *request;
  TuneOptions options;
  Engine *engine;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  request_free (job->request);
  tune_form_clear_options (&job->options);
  g_object_unref (job->engine);
  g_free (job);
}

static void
set_summary (StudioTuneWindow *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gtk_label_set_text (self->summary, g_strstrip (valid));
}

static void
set_winner (StudioTuneWindow *self, TuneTrial *winner)
{
  self->winner = winner;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tune.apply", winner && !winner->is_start);
}

static void
show_notice (StudioTuneWindow *self, const char *title, const char *description)
{
  rows_show_status (self->notice, title, description);
  set_summary (self, "");
}

static guint
count_variants (StudioTuneWindow *self)
{
  return ((TuneTrial *) self->trials->pdata[0])->space->n_variants;
}

static void
append_count (StudioTuneWindow *self, GString *text)
{
  const TuneSpace *space = ((TuneTrial *) self->trials->pdata[0])->space;
  g_string_append_printf (text, ngettext ("Tried %u of %u variant.", "Tried %u of %u variants.", count_variants (self)),
                          tune_space_count_tried (space, self->trials->len), count_variants (self));
  g_string_append_c (text, ' ');
}

static void
append_leader (GString *text, const TuneTrial *leader, gboolean is_final)
{
  g_autofree char *values = tune_trial_describe (leader);
  g_autofree char *time = measurement_format_time (leader->time_ms);

  g_string_append_printf (text, is_final ? _ ("The best is %s, at %s.") : _ ("The best so far is %s, at %s."), values,
                          time);
  g_string_append_c (text, ' ');
}

static gboolean
show_progress (gpointer data)
{
  StudioTuneWindow *self = data;
  double seconds = (double) (g_get_monotonic_time () - self->began) / G_USEC_PER_SEC;
  double share = self->budget > 0 ? seconds / self->budget : 0;

  if (self->trials->len > 0)
    {
      const TuneTrial *leader = trials_find_leader (self->trials);
      g_autoptr (GString) text = g_string_new (NULL);

      append_count (self, text);
      if (leader)
        append_leader (text, leader, FALSE);
      set_summary (self, text->str);
      share = MAX (share, (double) self->trials->len / count_variants (self));
      studio_heat_map_show (self->map, self->trials);
    }
  gtk_progress_bar_set_fraction (self->progress, MIN (share, 1));
  return G_SOURCE_CONTINUE;
}

static void
add_trial (StudioJobWindow *window, gpointer update)
{
  StudioTuneWindow *self = STUDIO_TUNE_WINDOW (window);
  TuneTrial *trial = update;

  if (trial->number < self->trials->len)
    {
      tune_trial_unref (self->trials->pdata[trial->number]);
      self->trials->pdata[trial->number] = tune_trial_ref (trial);
    }
  else
    g_ptr_array_add (self->trials, tune_trial_ref (trial));
  studio_trial_table_add (self->table, trial);
  if (self->trials->len == 1)
    {
      show_progress (self);
      gtk_stack_set_visible_child_name (self->stack, "results");
    }
}

static void
report (TuneTrial *trial, gpointer window)
{
  studio_job_window_post (window, add_trial, tune_trial_ref (trial), (GDestroyNotify) tune_trial_unref);
}

static void
append_gain (GString *text, const Tuning *tuning)
{
  double start_ms = tuning_get_beaten_ms (tuning);
  guint n_ties = 0;

  for (guint i = 0; i < tuning->trials->len; i++)
    n_ties += ((TuneTrial *) tuning->trials->pdata[i])->is_tied && tuning->trials->pdata[i] != tuning->best;
  if (n_ties > 0)
    {
      g_string_append_printf (text, ngettext ("%u other ties with it.", "%u others tie with it.", n_ties), n_ties);
      g_string_append_c (text, ' ');
    }
  if (tuning_start_is_wrong (tuning))
    return;
  if (start_ms == 0)
    g_string_append (text, _ ("Nothing is clearly faster than the experiment as given."));
  else if (tuning->best->time_ms > 0)
    g_string_append_printf (text, _ ("The experiment as given takes %.2f times as long."),
                            start_ms / tuning->best->time_ms);
}

static void
show_tuning (StudioTuneWindow *self, const Tuning *tuning, gboolean was_stopped)
{
  g_autoptr (GPtrArray) ranked = tuning_rank (tuning);
  g_autoptr (GString) text = g_string_new (NULL);

  g_ptr_array_set_size (self->trials, 0);
  for (guint i = 0; i < tuning->trials->len; i++)
    g_ptr_array_add (self->trials, tune_trial_ref (tuning->trials->pdata[i]));
  studio_heat_map_show (self->map, self->trials);
  studio_trial_table_replace (self->table, ranked);
  gtk_stack_set_visible_child_name (self->stack, "results");
  set_winner (self, tuning->best && tuning_check_usable (tuning, NULL) ? tuning->best : NULL);

  if (was_stopped || tuning->out_of_time)
    g_string_append_printf (text, "%s ", was_stopped ? _ ("Stopped.") : _ ("The time ran out."));
  append_count (self, text);
  if (tuning->best)
    append_leader (text, tuning->best, !was_stopped);
  if (tuning->best && !was_stopped)
    append_gain (text, tuning);
  else if (!was_stopped)
    g_string_append (text, tuning->error->message);
  for (guint i = 0; i < tuning->notes->len; i++)
    g_string_append_printf (text, " %s", (const char *) tuning->notes->pdata[i]);
  set_summary (self, text->str);
}

static void
on_tuned (GObject *window, GAsyncResult *task, gpointer unused)
{
  StudioTuneWindow *self = STUDIO_TUNE_WINDOW (window);
  g_autoptr (Tuning) tuning = g_task_propagate_pointer (G_TASK (task), NULL);
  gboolean was_stopped = g_error_matches (tuning->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (!studio_job_window_end (STUDIO_JOB_WINDOW (self)))
    return;

  gtk_widget_set_visible (GTK_WIDGET (self->progress), FALSE);
  if (tuning->trials->len > 0)
    show_tuning (self, tuning, was_stopped);
  else if (was_stopped)
    show_notice (self, _ ("Stopped"), _ ("Nothing was tried."));
  else
    show_notice (self, _ ("Cannot Tune"), tuning->error->message);
}

static void
search (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_task_return_pointer (task, tune_perform (job->request, &job->options, job->engine, cancellable),
                         (GDestroyNotify) tuning_free);
}

static void
start (StudioJobWindow *window)
{
  StudioTuneWindow *self = STUDIO_TUNE_WINDOW (window);
  g_autoptr (GTask) task = g_task_new (self, studio_job_window_begin (window), on_tuned, NULL);
  Job *job = g_new (Job, 1);

  *job = (Job){ studio_job_make_request (self->project->job, GOAL_RUN), studio_tune_form_read (self->form),
                g_object_ref (self->project->engine) };
  job->options.report = report;
  job->options.report_data = self;

  set_winner (self, NULL);
  g_ptr_array_set_size (self->trials, 0);
  studio_trial_table_clear (self->table);
  studio_heat_map_show (self->map, self->trials);
  show_notice (self, _ ("Tuning…"), _ ("First, the experiment runs as it is given."));
  self->began = g_get_monotonic_time ();
  self->budget = job->options.budget;
  self->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  show_progress (self);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), TRUE);

  /* A search that was stopped still has its trials to show. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, job, job_free);
  task_run_in_thread (task, search);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioTuneWindow *self = STUDIO_TUNE_WINDOW (widget);
  g_autoptr (Experiment) edited = experiment_copy (self->project->doc->experiment);
  g_autoptr (GError) error = NULL;

  if (!tune_trial_apply (self->winner, edited, &error))
    {
      dialog_show_error (widget, _ ("Could Not Use the Best Variant"), error);
      return;
    }

  g_autofree char *values = tune_trial_describe (self->winner);
  g_autofree char *text = g_strdup_printf (_ ("The experiment now has %s. Save it to keep that."), values);
  studio_experiment_doc_replace (self->project->doc, g_steal_pointer (&edited), NULL, NULL);
  set_summary (self, text);
}

static void
follow_project (StudioTuneWindow *self)
{
  const Experiment *experiment = self->project->doc->experiment;
  g_autofree char *path = experiment_get_source_path (experiment, NULL);
  g_autofree char *name = g_filename_display_basename (path ? path : "");

  studio_dialog_window_set_subtitle (self, name);
  studio_tune_form_follow (self->form, experiment);
}

static void
studio_tune_window_unrealize (GtkWidget *widget)
{
  StudioTuneWindow *self = STUDIO_TUNE_WINDOW (widget);

  g_clear_handle_id (&self->timer, g_source_remove);
  studio_project_disconnect (self->project, self);
  g_clear_object (&self->project);
  current = NULL;
  GTK_WIDGET_CLASS (studio_tune_window_parent_class)->unrealize (widget);
}

static void
studio_tune_window_finalize (GObject *object)
{
  g_ptr_array_unref (STUDIO_TUNE_WINDOW (object)->trials);
  G_OBJECT_CLASS (studio_tune_window_parent_class)->finalize (object);
}

static void
studio_tune_window_class_init (StudioTuneWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_tune_window_finalize;
  widget_class->unrealize = studio_tune_window_unrealize;
  STUDIO_JOB_WINDOW_CLASS (klass)->start = start;
  g_type_ensure (STUDIO_TYPE_HEAT_MAP);
  g_type_ensure (STUDIO_TYPE_TRIAL_TABLE);
  g_type_ensure (STUDIO_TYPE_TUNE_FORM);
  gtk_widget_class_install_action (widget_class, "tune.apply", NULL, apply);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tune/tune-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, form);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, map);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, table);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioTuneWindow, summary);
}

static void
studio_tune_window_init (StudioTuneWindow *self)
{
  self->trials = g_ptr_array_new_with_free_func ((GDestroyNotify) tune_trial_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  set_winner (self, NULL);
}

void
studio_tune_window_present (GtkWindow *parent, StudioProject *project)
{
  if (current && current->project != project)
    gtk_window_destroy (GTK_WINDOW (current));
  if (current == NULL)
    {
      current = g_object_new (STUDIO_TYPE_TUNE_WINDOW, "transient-for", parent, NULL);
      current->project = g_object_ref (project);
      g_signal_connect_swapped (project->doc, "notify::experiment", G_CALLBACK (follow_project), current);
      g_signal_connect_swapped (project, "closed", G_CALLBACK (gtk_window_destroy), current);
      follow_project (current);
    }
  gtk_window_present (GTK_WINDOW (current));
}

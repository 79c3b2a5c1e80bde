/* The Tune page: searches for the fastest variant of a project, and writes it into the experiment. */

#include <glib/gi18n.h>

#include "app/tune/heat-map.h"
#include "app/tune/trial-table.h"
#include "app/tune/trials.h"
#include "app/tune/tune-form.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/job-page.h"
#include "app/widgets/rows.h"
#include "app/widgets/split.h"
#include "base/tasks.h"
#include "engine/result/measurement.h"

#define PROGRESS_INTERVAL_MS 500

#define get_project studio_project_view_get_project

G_DECLARE_FINAL_TYPE (StudioTunePage, studio_tune_page, STUDIO, TUNE_PAGE, StudioJobPage)

struct _StudioTunePage
{
  StudioJobPage parent_instance;

  StudioTuneForm *form;
  GtkStack *stack;
  AdwStatusPage *notice;
  StudioHeatMap *map;
  StudioTrialTable *table;

  GPtrArray *trials; /* by number */
  TuneTrial *winner; /* among them, once the search has ended; or NULL */
  gint64 began;
  double budget;
  guint timer;
};

G_DEFINE_FINAL_TYPE (StudioTunePage, studio_tune_page, STUDIO_TYPE_JOB_PAGE)

/* In any project. Two searches would spoil each other's times. */
static gboolean is_searching;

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
set_winner (StudioTunePage *self, TuneTrial *winner)
{
  self->winner = winner;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tune.apply", winner && !winner->is_start);
}

static void
show_notice (StudioTunePage *self, const char *title, const char *description)
{
  rows_show_status (self->notice, title, description);
  studio_job_page_say (self, "");
}

static guint
count_variants (StudioTunePage *self)
{
  return ((TuneTrial *) self->trials->pdata[0])->space->n_variants;
}

static void
append_count (StudioTunePage *self, GString *text)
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
  StudioTunePage *self = data;
  double seconds = (double) (g_get_monotonic_time () - self->began) / G_USEC_PER_SEC;
  double share = self->budget > 0 ? seconds / self->budget : 0;

  if (self->trials->len > 0)
    {
      const TuneTrial *leader = trials_find_leader (self->trials);
      g_autoptr (GString) text = g_string_new (NULL);

      append_count (self, text);
      if (leader)
        append_leader (text, leader, FALSE);
      studio_job_page_say (self, text->str);
      share = MAX (share, (double) self->trials->len / count_variants (self));
      studio_heat_map_show (self->map, self->trials);
    }
  studio_job_page_set_progress (self, share);
  return G_SOURCE_CONTINUE;
}

static void
add_trial (StudioTunePage *self, TuneTrial *trial)
{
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

typedef struct
{
  StudioTunePage *page; /* the search holds it until its last report has arrived */
  TuneTrial *trial;
} Report;

static void
take_report (gpointer data)
{
  g_autofree Report *report = data;

  if (!studio_job_page_is_closed (report->page))
    add_trial (report->page, report->trial);
  tune_trial_unref (report->trial);
}

/* On the search's thread. A timeout has the priority of the task's callback, which keeps the order. */
static void
send_report (TuneTrial *trial, gpointer page)
{
  g_timeout_add_once (0, take_report, g_memdup2 (&(Report){ page, tune_trial_ref (trial) }, sizeof (Report)));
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
show_tuning (StudioTunePage *self, const Tuning *tuning, gboolean was_stopped)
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
  studio_job_page_say (self, text->str);
}

static void
on_tuned (GObject *page, GAsyncResult *task, gpointer unused)
{
  StudioTunePage *self = STUDIO_TUNE_PAGE (page);
  g_autoptr (Tuning) tuning = g_task_propagate_pointer (G_TASK (task), NULL);
  gboolean was_stopped = g_error_matches (tuning->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  is_searching = FALSE;
  g_clear_handle_id (&self->timer, g_source_remove);
  if (!studio_job_page_end (self))
    return;

  if (tuning->trials->len > 0)
    show_tuning (self, tuning, was_stopped);
  else if (was_stopped)
    show_notice (self, _ ("Stopped"), _ ("Nothing was tried."));
  else
    show_notice (self, _ ("Cannot Tune"), tuning->error->message);
}

static void
search (GTask *task, gpointer page, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_task_return_pointer (task, tune_perform (job->request, &job->options, job->engine, cancellable),
                         (GDestroyNotify) tuning_free);
}

static void
start (StudioJobPage *page)
{
  StudioTunePage *self = STUDIO_TUNE_PAGE (page);
  if (is_searching)
    {
      studio_job_page_say (self,
                           _ ("Another file is being tuned, which would spoil the times. Wait for it, or stop it."));
      return;
    }

  g_autoptr (GTask) task = g_task_new (self, studio_job_page_begin (self, _ ("Tuning…")), on_tuned, NULL);
  Job *job = g_new (Job, 1);

  is_searching = TRUE;
  *job = (Job){ studio_job_make_request (get_project (self)->job, GOAL_RUN), studio_tune_form_read (self->form),
                g_object_ref (get_project (self)->engine) };
  job->options.report = send_report;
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

  /* A search that was stopped still has its trials to show. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, job, job_free);
  task_run_in_thread (task, search);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioTunePage *self = STUDIO_TUNE_PAGE (widget);
  g_autoptr (Experiment) edited = experiment_copy (get_project (self)->doc->experiment);
  g_autoptr (GError) error = NULL;

  if (!tune_trial_apply (self->winner, edited, &error))
    {
      dialog_show_error (widget, _ ("Could Not Use the Best Variant"), error);
      return;
    }

  g_autofree char *values = tune_trial_describe (self->winner);
  g_autofree char *text = g_strdup_printf (_ ("The experiment now has %s. Save it to keep that."), values);
  studio_experiment_doc_replace (get_project (self)->doc, g_steal_pointer (&edited), NULL, NULL);
  studio_job_page_say (self, text);
}

static void
follow_experiment (StudioProjectView *view, StudioProject *project)
{
  studio_tune_form_follow (STUDIO_TUNE_PAGE (view)->form, project->doc->experiment);
}

static void
studio_tune_page_finalize (GObject *object)
{
  g_ptr_array_unref (STUDIO_TUNE_PAGE (object)->trials);
  G_OBJECT_CLASS (studio_tune_page_parent_class)->finalize (object);
}

static void
studio_tune_page_class_init (StudioTunePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_tune_page_finalize;
  studio_project_view_class_watch (klass, "experiment", follow_experiment);
  STUDIO_JOB_PAGE_CLASS (klass)->start = start;
  STUDIO_JOB_PAGE_CLASS (klass)->start_tooltip = _ ("Search for the Fastest Variant");
  g_type_ensure (STUDIO_TYPE_SPLIT);
  g_type_ensure (STUDIO_TYPE_HEAT_MAP);
  g_type_ensure (STUDIO_TYPE_TRIAL_TABLE);
  g_type_ensure (STUDIO_TYPE_TUNE_FORM);
  gtk_widget_class_install_action (widget_class, "tune.apply", NULL, apply);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tune/tune-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTunePage, form);
  gtk_widget_class_bind_template_child (widget_class, StudioTunePage, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioTunePage, notice);
  gtk_widget_class_bind_template_child (widget_class, StudioTunePage, map);
  gtk_widget_class_bind_template_child (widget_class, StudioTunePage, table);
}

static void
studio_tune_page_init (StudioTunePage *self)
{
  self->trials = g_ptr_array_new_with_free_func ((GDestroyNotify) tune_trial_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  set_winner (self, NULL);
}

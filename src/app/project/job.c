#include "app/project/job.h"

#include <glib/gi18n.h>

#include "engine/goals/bounds.h"

#define PREVIEW_DELAY_MS 400
#define QUIET_MS 500

/* The verdict on an automatic run is shown no sooner, or it would come and go at each step of a slider. */
#define SETTLE_MS 400

G_DEFINE_FINAL_TYPE (StudioJob, studio_job, G_TYPE_OBJECT)

enum
{
  PROP_STATE = 1,
  PROP_GOAL,
  PROP_PROGRESS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static gboolean
has_own_request (StudioJob *self)
{
  return self->is_pending || runner_is_busy (self->runner);
}

static gboolean
has_other_work (StudioJob *self)
{
  return self->side_runners->len > 0 || self->tasks->len > 0;
}

static void
update_state (StudioJob *self)
{
  JobState old = self->state;

  if (!has_own_request (self) && !has_other_work (self))
    self->state = JOB_IDLE;
  else
    self->state = self->quiet_timer ? JOB_QUIET : JOB_BUSY;
  if (self->state != old)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

static void
end_quiet (gpointer self)
{
  STUDIO_JOB (self)->quiet_timer = 0;
  update_state (self);
}

static void
restart_quiet (StudioJob *self, gboolean is_quiet)
{
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  if (is_quiet)
    self->quiet_timer = g_timeout_add_once (QUIET_MS, end_quiet, self);
}

typedef struct
{
  StudioJob *job;
  char *sentence; /* NULL where it tells of the queue */
  gboolean is_queued;
} ProgressReport;

static void
show_progress (gpointer data)
{
  g_autofree ProgressReport *report = data;
  g_autoptr (StudioJob) self = report->job;

  self->is_queued = report->is_queued;
  if (report->sentence)
    {
      g_free (self->progress);
      self->progress = report->sentence;
    }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROGRESS]);
}

/* These two are called on the request's thread. */
static void
on_progress (const char *sentence, gpointer self)
{
  ProgressReport report = { g_object_ref (self), g_strdup (sentence) };
  g_timeout_add_once (0, show_progress, g_memdup2 (&report, sizeof report));
}

static void
on_queued (gboolean is_queued, gpointer self)
{
  ProgressReport report = { g_object_ref (self), NULL, is_queued };
  g_timeout_add_once (0, show_progress, g_memdup2 (&report, sizeof report));
}

static Request *
make_request (StudioJob *self, Goal goal, gboolean is_preview)
{
  const Build *build = self->results->good_build;
  g_autoptr (GHashTable) unsaved = unsaved_new ();
  Context context = { .unsaved = unsaved, .timeout = REQUEST_DEFAULT_TIMEOUT, .in_background = is_preview };

  context.trusts_binaries = build && sources_find_form (build->sources, SOURCE_BINARY);
  if (self->provider)
    self->provider (self, &context, self->provider_data);
  return request_new (goal, &context, self->doc->experiment);
}

/* Hands the newest goal and options to the runner, unless they must wait for a device. */
static void
submit (StudioJob *self)
{
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  self->is_pending = self->waits_for_device;
  if (!self->is_pending)
    {
      Request *request = make_request (self, self->goal, studio_job_is_preview (self));

      request->plan.until = g_strdup (self->until);
      request->progress = (RequestProgress){ self->goal == GOAL_CHECK ? on_progress : NULL, self, on_queued };
      if (self->goal == GOAL_CHECK)
        {
          request->check.full = (self->options & JOB_FULL_SIZE) != 0;
          g_clear_pointer (&self->progress, g_free);
        }
      if (!runner_is_busy (self->runner))
        g_object_ref (self);
      runner_submit (self->runner, request, (self->options & JOB_OVERTAKE) != 0);
    }
  update_state (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_GOAL]);
}

static void
pass_on_verdict (gpointer data)
{
  StudioJob *self = data;
  g_autoptr (Result) verdict = g_steal_pointer (&self->verdict);

  self->settle_timer = 0;
  /* A newer run or check has ended this check, or will soon have a verdict of its own. */
  if (verdict && !(runner_is_busy (self->runner) && self->goal != GOAL_PLAN))
    studio_results_add_verdict (self->results, verdict);
}

static void
on_checked (StudioJob *self, Result *run, Result *checked)
{
  if (run != self->awaited)
    return;

  self->awaited = NULL;
  self->verdict = result_ref (checked);
  if (self->settle_timer == 0)
    pass_on_verdict (self);
}

/* For each run or check that is shown. */
static void
await_verdict (StudioJob *self, Result *result)
{
  g_clear_handle_id (&self->settle_timer, g_source_remove);
  g_clear_pointer (&self->verdict, result_unref);
  self->awaited = self->checks_bounds && bounds_are_due (result) ? result : NULL;
  if (self->awaited && (self->options & JOB_AUTOMATIC))
    self->settle_timer = g_timeout_add_once (SETTLE_MS, pass_on_verdict, self);
  else if (self->awaited == NULL && bounds_are_due (result))
    {
      g_autoptr (Result) unchecked = bounds_leave_out (result, _ ("The check is off."));
      studio_results_add_verdict (self->results, unchecked);
    }
}

static void
on_finished (StudioJob *self, Request *request, Result *result)
{
  g_autoptr (StudioJob) released = runner_is_busy (self->runner) ? NULL : self;
  gboolean was_stopped = g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  /* Views read both objects, so neither notifies until both are up to date. */
  g_object_freeze_notify (G_OBJECT (self));
  g_object_freeze_notify (G_OBJECT (self->results));
  if (self->provider && result->build && result->build->ok && !was_stopped
      && studio_experiment_doc_fit (self->doc, result->build))
    {
      /* The kernel's parameters have changed, and the result is that of the old arguments. */
      studio_results_add_build (self->results, result->build);
      submit (self);
    }
  else
    {
      studio_results_add (self->results, result, request->experiment);
      if (request->goal != GOAL_PLAN)
        await_verdict (self, result);
      /* While a slider is dragged the job is never idle, but results keep coming. */
      restart_quiet (self, self->quiet_timer && (has_own_request (self) || has_other_work (self)));
      update_state (self);
    }
  g_object_thaw_notify (G_OBJECT (self->results));
  g_object_thaw_notify (G_OBJECT (self));
}

void
studio_job_start (StudioJob *self, Goal goal, JobOptions options)
{
  self->goal = goal;
  self->options = options;
  if (self->state == JOB_IDLE || !(options & JOB_AUTOMATIC))
    restart_quiet (self, (options & JOB_AUTOMATIC) != 0);
  submit (self);
}

void
studio_job_preview (StudioJob *self)
{
  /* It would displace what the user asked for, or wipe its message. */
  if (studio_job_is_preview (self) || !has_own_request (self))
    studio_job_start (self, GOAL_PLAN, JOB_PREVIEW);
}

static void
on_pause (gpointer self)
{
  STUDIO_JOB (self)->preview_timer = 0;
  studio_job_preview (self);
}

static void
on_edited (StudioJob *self)
{
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  self->preview_timer = g_timeout_add_once (PREVIEW_DELAY_MS, on_pause, self);
}

void
studio_job_stop (StudioJob *self)
{
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  /* A request that has just ended may yet be repeated with fitted arguments; that must launch nothing. */
  self->goal = GOAL_PLAN;
  self->is_pending = FALSE;
  runner_stop (self->runner);
  for (guint i = 0; i < self->side_runners->len; i++)
    runner_stop (self->side_runners->pdata[i]);
  for (guint i = 0; i < self->tasks->len; i++)
    g_cancellable_cancel (self->tasks->pdata[i]);
  update_state (self);
}

void
studio_job_set_waits_for_device (StudioJob *self, gboolean waits)
{
  self->waits_for_device = waits;
  if (!waits && self->is_pending)
    submit (self);
}

void
studio_job_set_checks_bounds (StudioJob *self, gboolean checks_bounds)
{
  self->checks_bounds = checks_bounds;
  runner_set_checks_bounds (self->runner, checks_bounds);
}

gboolean
studio_job_awaits_verdict (StudioJob *self)
{
  return self->results->last && bounds_are_due (self->results->last);
}

Request *
studio_job_make_request (StudioJob *self, Goal goal)
{
  if (goal == GOAL_RUN)
    runner_stop_checking (self->runner);
  return make_request (self, goal, FALSE);
}

static void
on_side_finished (Runner *runner, Request *request, Result *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioJob *self = g_task_get_source_object (task);

  g_ptr_array_remove (self->side_runners, runner);
  update_state (self);
  g_task_return_pointer (task, result_ref (result), (GDestroyNotify) result_unref);
}

void
studio_job_perform_async (StudioJob *self, Request *request, GAsyncReadyCallback callback, gpointer data)
{
  Runner *runner = runner_new (self->engine);

  g_signal_connect (runner, "finished", G_CALLBACK (on_side_finished), g_task_new (self, NULL, callback, data));
  g_ptr_array_add (self->side_runners, runner);
  self->side_goal = request->goal == GOAL_RUN ? GOAL_RUN : GOAL_BUILD;
  runner_submit (runner, request, FALSE);
  update_state (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_GOAL]);
}

Result *
studio_job_perform_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
studio_job_add_task (StudioJob *self, GCancellable *task, const char *activity)
{
  g_ptr_array_add (self->tasks, g_object_ref (task));
  self->activity = activity;
  update_state (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROGRESS]);
}

void
studio_job_remove_task (StudioJob *self, GCancellable *task)
{
  g_ptr_array_remove (self->tasks, task);
  update_state (self);
}

const char *
studio_job_get_activity (StudioJob *self)
{
  if (self->is_pending)
    return _ ("Looking for devices…");
  if (self->is_queued && runner_is_busy (self->runner))
    return _ ("Waiting for other work on this device to end…");
  return self->tasks->len > 0 && !runner_is_busy (self->runner) ? self->activity : NULL;
}

gboolean
studio_job_works_for_user (StudioJob *self)
{
  return self->state == JOB_BUSY && (has_other_work (self) || !studio_job_is_preview (self));
}

void
studio_job_set_provider (StudioJob *self, ContextProvider provider, gpointer data)
{
  self->provider = provider;
  self->provider_data = data;
}

void
studio_job_set_until (StudioJob *self, const char *step)
{
  g_autofree char *old = self->until;
  self->until = g_strdup (step);
}

Goal
studio_job_get_goal (StudioJob *self)
{
  return self->side_runners->len > 0 && !runner_is_busy (self->runner) ? self->side_goal : self->goal;
}

gboolean
studio_job_is_preview (StudioJob *self)
{
  return (self->options & JOB_PREVIEW) != 0;
}

static void
studio_job_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  StudioJob *self = STUDIO_JOB (object);

  if (id == PROP_PROGRESS)
    g_value_set_string (value, self->progress);
  else
    g_value_set_uint (value, id == PROP_STATE ? self->state : (guint) studio_job_get_goal (self));
}

static void
studio_job_finalize (GObject *object)
{
  StudioJob *self = STUDIO_JOB (object);

  g_clear_handle_id (&self->preview_timer, g_source_remove);
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  g_clear_handle_id (&self->settle_timer, g_source_remove);
  g_clear_pointer (&self->verdict, result_unref);
  g_object_unref (self->runner);
  g_ptr_array_unref (self->side_runners);
  g_ptr_array_unref (self->tasks);
  g_object_unref (self->results);
  g_object_unref (self->doc);
  g_object_unref (self->engine);
  g_free (self->until);
  g_free (self->progress);
  G_OBJECT_CLASS (studio_job_parent_class)->finalize (object);
}

static void
studio_job_class_init (StudioJobClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = studio_job_get_property;
  G_OBJECT_CLASS (klass)->finalize = studio_job_finalize;
  properties[PROP_STATE] = g_param_spec_uint ("state", NULL, NULL, 0, JOB_BUSY, JOB_IDLE, G_PARAM_READABLE);
  properties[PROP_GOAL] = g_param_spec_uint ("goal", NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_READABLE);
  properties[PROP_PROGRESS] = g_param_spec_string ("progress", NULL, NULL, NULL, G_PARAM_READABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
studio_job_init (StudioJob *self)
{
  self->side_runners = g_ptr_array_new_with_free_func (g_object_unref);
  self->tasks = g_ptr_array_new_with_free_func (g_object_unref);
}

StudioJob *
studio_job_new (Engine *engine, StudioExperimentDoc *doc, StudioResults *results)
{
  StudioJob *self = g_object_new (STUDIO_TYPE_JOB, NULL);

  self->engine = g_object_ref (engine);
  self->doc = g_object_ref (doc);
  self->results = g_object_ref (results);
  self->runner = runner_new (engine);
  g_signal_connect_object (self->runner, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runner, "checked", G_CALLBACK (on_checked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (doc, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return self;
}

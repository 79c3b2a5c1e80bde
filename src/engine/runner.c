#include "engine/runner.h"

#include "base/tasks.h"
#include "engine/goals/bounds.h"
#include "engine/goals/goals.h"

/* Ending a request costs its worker, so one that is nearly done may finish. */
#define PATIENCE_MS 500

/* A run that starts so soon after the last is one of a series, as from a slider. Its check waits as long for the next,
 * since a check that is ended costs a worker. */
#define SERIES_MS 150

/* The check that follows one run. */
typedef struct
{
  Request *request;
  Result *run;
  gboolean is_in_series;
} BoundsTask;

struct _Runner
{
  GObject parent_instance;

  Engine *engine;
  Request *running, *waiting;
  GCancellable *cancellable;
  guint patience_timer;
  gboolean is_overtaken;

  gboolean checks_bounds;
  GCancellable *bounds_cancellable; /* of the newest run's check, while that lasts */
  gint64 last_run_end;
  gboolean is_in_series;
};

G_DEFINE_FINAL_TYPE (Runner, runner, G_TYPE_OBJECT)

static guint finished_signal, checked_signal;

static void start (Runner *self, Request *request);

static void
perform_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Engine *engine = OPCL_RUNNER (self)->engine;
  Result *result = request_perform (request, engine, cancellable);
  g_task_return_pointer (task, result, (GDestroyNotify) result_unref);
}

static gboolean
launches_kernels (const Request *request)
{
  return request && (request->goal == GOAL_RUN || request->goal == GOAL_CHECK || request->goal == GOAL_BOUNDS);
}

static void
bounds_task_free (gpointer data)
{
  BoundsTask *self = data;
  request_free (self->request);
  result_unref (self->run);
  g_free (self);
}

static void
check_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const BoundsTask *check = data;
  GPollFD stop;
  if (check->is_in_series && g_cancellable_make_pollfd (cancellable, &stop))
    {
      g_poll (&stop, 1, SERIES_MS);
      g_cancellable_release_fd (cancellable);
    }

  Result *checked =
      bounds_check (check->run, check->request, OPCL_RUNNER (self)->engine, BOUNDS_ON_SIBLING, cancellable);
  g_task_return_pointer (task, checked, (GDestroyNotify) result_unref);
}

static void
on_checked (GObject *object, GAsyncResult *task, gpointer unused)
{
  Runner *self = OPCL_RUNNER (object);
  const BoundsTask *check = g_task_get_task_data (G_TASK (task));
  g_autoptr (Result) checked = g_task_propagate_pointer (G_TASK (task), NULL);

  if (self->bounds_cancellable == g_task_get_cancellable (G_TASK (task)))
    g_clear_object (&self->bounds_cancellable);
  g_signal_emit (self, checked_signal, 0, check->run, checked);
}

static void
start_check (Runner *self, const Request *request, Result *run)
{
  BoundsTask check = { request_copy (request, run->device), result_ref (run), self->is_in_series };

  g_clear_object (&self->bounds_cancellable);
  self->bounds_cancellable = g_cancellable_new ();
  if (launches_kernels (self->waiting) || g_cancellable_is_cancelled (self->cancellable))
    runner_stop_checking (self);

  g_autoptr (GTask) task = g_task_new (self, self->bounds_cancellable, on_checked, NULL);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_memdup2 (&check, sizeof check), bounds_task_free);
  task_run_in_thread (task, check_in_thread);
}

static void
on_performed (GObject *object, GAsyncResult *task, gpointer unused)
{
  Runner *self = OPCL_RUNNER (object);
  g_autoptr (Result) result = g_task_propagate_pointer (G_TASK (task), NULL);
  g_autoptr (Request) request = g_steal_pointer (&self->running);
  gboolean is_superseded = self->is_overtaken && self->waiting;
  if (self->checks_bounds && !is_superseded && bounds_are_due (result))
    start_check (self, request, result);
  if (launches_kernels (request))
    self->last_run_end = g_get_monotonic_time ();
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->patience_timer, g_source_remove);
  self->is_overtaken = FALSE;

  /* The next one starts first, so that the worker is busy while this result is shown. */
  if (self->waiting)
    start (self, g_steal_pointer (&self->waiting));
  if (!is_superseded)
    g_signal_emit (self, finished_signal, 0, request, result);
}

static void
start (Runner *self, Request *request)
{
  self->running = request;
  self->is_in_series = g_get_monotonic_time () - self->last_run_end < SERIES_MS * G_TIME_SPAN_MILLISECOND;
  self->cancellable = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_performed, NULL);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, request, NULL);
  task_run_in_thread (task, perform_in_thread);
}

static void
overtake (gpointer data)
{
  Runner *self = data;

  self->patience_timer = 0;
  self->is_overtaken = TRUE;
  g_cancellable_cancel (self->cancellable);
}

void
runner_submit (Runner *self, Request *request, gboolean overtakes)
{
  if (launches_kernels (request))
    runner_stop_checking (self);
  if (self->running)
    {
      g_clear_pointer (&self->waiting, request_free);
      self->waiting = request;
      /* Counted from the newest request, so that a long drag on a slow kernel still shows results. */
      g_clear_handle_id (&self->patience_timer, g_source_remove);
      if (overtakes)
        self->patience_timer = g_timeout_add_once (PATIENCE_MS, overtake, self);
      return;
    }

  start (self, request);
}

void
runner_stop (Runner *self)
{
  g_clear_pointer (&self->waiting, request_free);
  g_cancellable_cancel (self->cancellable);
  runner_stop_checking (self);
}

void
runner_set_checks_bounds (Runner *self, gboolean checks_bounds)
{
  self->checks_bounds = checks_bounds;
}

void
runner_stop_checking (Runner *self)
{
  g_cancellable_cancel (self->bounds_cancellable);
}

gboolean
runner_is_busy (Runner *self)
{
  return self->running != NULL;
}

static void
runner_finalize (GObject *object)
{
  g_object_unref (OPCL_RUNNER (object)->engine);
  G_OBJECT_CLASS (runner_parent_class)->finalize (object);
}

static void
runner_class_init (RunnerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = runner_finalize;
  finished_signal = g_signal_new ("finished", OPCL_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                                  G_TYPE_POINTER, RESULT_TYPE | G_SIGNAL_TYPE_STATIC_SCOPE);
  checked_signal = g_signal_new ("checked", OPCL_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                                 RESULT_TYPE | G_SIGNAL_TYPE_STATIC_SCOPE, RESULT_TYPE | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static void
runner_init (Runner *self)
{
}

Runner *
runner_new (Engine *engine)
{
  Runner *self = g_object_new (OPCL_TYPE_RUNNER, NULL);
  self->engine = g_object_ref (engine);
  return self;
}

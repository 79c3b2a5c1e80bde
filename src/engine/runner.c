#include "engine/runner.h"

#include "base/tasks.h"
#include "engine/goals/goals.h"

/* Ending a request costs its worker, so one that is nearly done may finish. */
#define PATIENCE_MS 500

struct _Runner
{
  GObject parent_instance;

  Engine *engine;
  Request *running, *waiting;
  GCancellable *cancellable;
  guint patience_timer;
  gboolean is_overtaken;
};

G_DEFINE_FINAL_TYPE (Runner, runner, G_TYPE_OBJECT)

static guint finished_signal;

static void start (Runner *self, Request *request);

static void
perform_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Engine *engine = OPCL_RUNNER (self)->engine;
  Result *result = request_perform (request, engine, cancellable);
  g_task_return_pointer (task, result, (GDestroyNotify) result_unref);
}

static void
on_performed (GObject *object, GAsyncResult *task, gpointer unused)
{
  Runner *self = OPCL_RUNNER (object);
  g_autoptr (Result) result = g_task_propagate_pointer (G_TASK (task), NULL);
  g_autoptr (Request) request = g_steal_pointer (&self->running);
  gboolean is_superseded = self->is_overtaken && self->waiting;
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

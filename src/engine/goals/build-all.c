#include "engine/goals/build-all.h"

#include "base/parallel.h"
#include "base/tasks.h"
#include "base/waiting.h"
#include "engine/goals/goals.h"

typedef struct
{
  Request *request;
  Engine *engine;
  GCancellable *cancellable;
  Result *result;
} Job;

static void
perform_job (guint lane, gpointer jobs)
{
  Job *job = (Job *) jobs + lane;
  job->result = request_perform (job->request, job->engine, job->cancellable);
}

GPtrArray *
build_all (const Request *request, Engine *engine, GCancellable *cancellable, GError **error)
{
  engine_start (engine);
  g_autoptr (Sources) sources =
      sources_collect (request->experiment, request->context->unsaved, request->context->in_background, error);
  if (sources == NULL || !engine_settle (engine, cancellable, error))
    return NULL;

  /* The search for a device explains why there is none. */
  g_autoptr (Device) first = engine_find_device (engine, "0", cancellable, error);
  if (first == NULL)
    return NULL;

  g_autoptr (GPtrArray) devices = engine_list_devices (engine);
  g_autofree Job *jobs = g_new (Job, devices->len);
  for (guint i = 0; i < devices->len; i++)
    {
      jobs[i] = (Job){ request_copy (request, devices->pdata[i]), engine, cancellable };
      if (jobs[i].request->build.sources == NULL)
        jobs[i].request->build.sources = sources_ref (sources);
    }
  parallel_lanes (devices->len, perform_job, jobs);

  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  for (guint i = 0; i < devices->len; i++)
    {
      Result *result = jobs[i].result;
      if (result->device == NULL)
        result->device = device_ref (devices->pdata[i]);
      g_ptr_array_add (results, result);
      request_free (jobs[i].request);
    }

  if (!g_cancellable_is_cancelled (cancellable))
    return g_steal_pointer (&results);
  fail_as_stopped (error);
  return NULL;
}

static void
build_in_thread (GTask *task, gpointer engine, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *results = build_all (request, engine, cancellable, &error);
  task_return_or_fail (task, results, (GDestroyNotify) g_ptr_array_unref, error);
}

void
build_all_async (Request *request, Engine *engine, GCancellable *cancellable, GAsyncReadyCallback callback,
                 gpointer data)
{
  g_autoptr (GTask) task = g_task_new (engine, cancellable, callback, data);
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  task_run_in_thread (task, build_in_thread);
}

GPtrArray *
build_all_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

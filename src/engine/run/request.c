#include "engine/run/request.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/run/builder.h"
#include "engine/run/execution.h"
#include "engine/run/planner.h"
#include "engine/run/verdict.h"

Request *
request_new (Goal goal, const Experiment *experiment)
{
  Request *self = g_new0 (Request, 1);
  self->goal = goal;
  self->experiment = experiment_copy (experiment);
  self->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  self->timeout = REQUEST_DEFAULT_TIMEOUT;
  return self;
}

void
request_free (Request *self)
{
  experiment_free (self->experiment);
  g_hash_table_unref (self->unsaved);
  g_free (self->device);
  g_free (self);
}

static Sources *
collect_sources (const Request *self, Result *result, GError **error)
{
  Sources *sources = sources_collect (self->experiment, self->unsaved, self->unasked, error);
  for (guint i = 0; sources && sources->watched[i]; i++)
    g_ptr_array_add (result->watched, g_strdup (sources->watched[i]));

  g_autofree char *path = sources ? NULL : experiment_get_source_path (self->experiment, NULL);
  if (path)
    g_ptr_array_add (result->watched, g_canonicalize_filename (path, NULL));
  return sources;
}

static gboolean
check_build (const Build *build, GError **error)
{
  if (build->ok)
    return TRUE;

  guint n_errors = 0;
  for (guint i = 0; i < build->diagnostics->len; i++)
    n_errors += ((Diagnostic *) build->diagnostics->pdata[i])->severity == SEVERITY_ERROR;
  g_set_error (error, FAULT, FAULT_KERNEL,
               ngettext ("The build failed with %u error.", "The build failed with %u errors.", n_errors), n_errors);
  return FALSE;
}

static gboolean
make_plan (const Request *self, Inputs *inputs, Result *result, GError **error)
{
  g_autoptr (Plan) plan = plan_new (result->build);
  if (!planner_fill (&(Planner){ self->experiment, result->device, inputs, result->watched, plan }, error))
    return FALSE;

  /* Not after a failure, which is often a spec that is still being typed. */
  inputs_sweep (inputs);
  for (guint i = 0; i < plan->warnings->len; i++)
    g_ptr_array_add (result->notes, g_strdup (plan->warnings->pdata[i]));
  result->plan = g_steal_pointer (&plan);
  return TRUE;
}

static gboolean
perform (const Request *self, Engine *engine, Result *result, GCancellable *cancellable, GError **error)
{
  g_autoptr (Sources) sources = collect_sources (self, result, error);
  if (sources == NULL || (result->device = engine_find_device (engine, self->device, cancellable, error)) == NULL)
    return FALSE;

  g_autoptr (SessionTurn) turn = session_take_turn (result->device->session, cancellable, error);
  g_autoptr (Helper) worker = turn ? session_get_worker (turn, NULL, cancellable, error) : NULL;
  if (worker == NULL)
    return FALSE;

  result->build = builder_build (worker, result->device, sources, self->timeout, &result->built, cancellable, error);
  if (result->build == NULL || !check_build (result->build, error))
    return FALSE;
  if (self->goal == GOAL_BUILD)
    return TRUE;

  Inputs *inputs = inputs_of_session (turn);
  if (!make_plan (self, inputs, result, error))
    return FALSE;
  if (self->goal == GOAL_PLAN)
    return TRUE;
  if (g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);

  if (execution_run (worker, inputs, result, self->timeout, cancellable, error)
      && verdict_check_findings (result, error))
    return TRUE;
  verdict_blame_guesses (result->plan, error);
  return FALSE;
}

Result *
request_perform (const Request *self, Engine *engine, GCancellable *cancellable)
{
  gint64 start = g_get_monotonic_time ();
  Result *result = result_new ();
  perform (self, engine, result, cancellable, &result->error);
  result->total_ms = (double) (g_get_monotonic_time () - start) / 1000;
  return result;
}

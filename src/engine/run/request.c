#include "engine/run/request.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/build/builder.h"
#include "engine/plan/planner.h"
#include "engine/run/execution.h"
#include "engine/run/verdict.h"

/* Of a loop that can end early and whose steps follow its index, only so many passes are worked out. In the rare case
 * that it needs more, the run is made again with more, which costs a small share of what that run does. */
#define FIRST_FORESIGHT 1024
#define FORESIGHT_GROWTH 10

/* The simulator takes some seconds for so many. */
#define MAX_FULL_WORK_ITEMS 65536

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
  g_clear_pointer (&self->sources, sources_unref);
  g_clear_pointer (&self->like, plan_unref);
  g_free (self->device);
  g_clear_pointer (&self->on, device_unref);
  g_free (self->until);
  g_free (self);
}

static Sources *
collect_sources (const Request *self, Result *result, GError **error)
{
  Sources *sources = self->sources ? sources_ref (self->sources)
                                   : sources_collect (self->experiment, self->unsaved, self->unasked, error);
  for (guint i = 0; sources && sources->watched[i]; i++)
    g_ptr_array_add (result->watched, g_strdup (sources->watched[i]));

  g_auto (GStrv) paths = sources ? NULL : experiment_get_source_paths (self->experiment, NULL);
  for (guint i = 0; paths && paths[i]; i++)
    g_ptr_array_add (result->watched, g_canonicalize_filename (paths[i], NULL));
  return sources;
}

/* A CPU driver's binary is native code, which may run as soon as it is loaded. */
static gboolean
check_harmless (const Request *self, const Sources *sources, GError **error)
{
  const SourceFile *binary =
      self->unasked && !self->trusts_binaries ? sources_find_form (sources, SOURCE_BINARY) : NULL;
  return binary == NULL
         || refuse (error, _ ("%s is compiled code, so it is loaded only when you build or run it."), binary->name);
}

static gboolean
fetch (const Request *self, Helper *worker, Result *result, GCancellable *cancellable, GError **error)
{
  g_autofree char *language = NULL;
  g_autoptr (GBytes) bytes =
      builder_fetch (worker, result->device, result->build, self->goal == GOAL_CODE ? &language : NULL, self->timeout,
                     cancellable, error);
  if (bytes == NULL)
    return FALSE;
  if (language)
    result->code = compiled_code_new (language, bytes);
  else
    result->binary = g_steal_pointer (&bytes);
  return TRUE;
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
make_plan (const Request *self, guint64 foresight, Engine *engine, Helper *worker, Inputs *inputs, Result *result,
           GCancellable *cancellable, GError **error)
{
  /* An expression is native code on a CPU device, so opening a file must not evaluate one. */
  g_auto (Evaluator) evaluator = { engine, result->device, self->unasked && self->goal != GOAL_RUN, self->timeout,
                                   cancellable };
  g_autoptr (Plan) plan = plan_new (result->build);
  Planner planner = { self->experiment,
                      result->device,
                      inputs,
                      result->watched,
                      plan,
                      .until = self->until,
                      .like = self->like,
                      .foresight = foresight,
                      .request = self,
                      .evaluator = &evaluator,
                      .worker = worker,
                      .cancellable = cancellable };
  gboolean ok = planner_fill (&planner, error);
  result->failed_group = planner.group;
  result->failed_key = planner.key;
  if (!ok)
    return FALSE;

  /* Not after a failure, which is often a spec that is still being typed. */
  inputs_sweep (inputs);
  for (guint i = 0; i < plan->warnings->len; i++)
    g_ptr_array_add (result->notes, g_strdup (plan->warnings->pdata[i]));
  result->plan = g_steal_pointer (&plan);
  return TRUE;
}

/* Whether skipping work-groups is worth it. */
static gboolean
is_large (const Plan *plan)
{
  double work_items = 0;
  gboolean has_middle = FALSE;
  for (guint i = 0; i < plan->n_run; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      const PlanLoop *loop = plan_find_loop (plan, i);
      gsize count = range_get_count (&step->global);

      /* The count of a loop that can end early is only a bound. */
      work_items += (double) count * (loop && loop->flags->len == 0 ? (double) loop->count : 1);
      has_middle |= count > 2 * range_get_count (&step->local);
    }
  return has_middle && work_items > MAX_FULL_WORK_ITEMS;
}

static gboolean
perform (const Request *self, guint64 foresight, Engine *engine, Result *result, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (Sources) sources = collect_sources (self, result, error);
  if (sources == NULL || !check_harmless (self, sources, error))
    return FALSE;
  if (self->unasked && self->on == NULL && !engine_check_connected (engine, self->device, error))
    return FALSE;
  result->device = self->on ? device_ref (self->on) : engine_find_device (engine, self->device, cancellable, error);
  if (result->device == NULL)
    return FALSE;
  if (self->repeat.on && result->device->is_simulator)
    return refuse (error, _ ("The simulator's times say nothing about a kernel's speed. Measure on a real device."));

  g_autoptr (SupervisorTurn) turn = supervisor_take_turn (result->device->supervisor, cancellable, error);
  g_autoptr (Helper) worker = turn ? supervisor_get_worker (turn, NULL, cancellable, error) : NULL;
  if (worker == NULL)
    return FALSE;

  result->build = builder_build (worker, result->device, sources, self->as_library, self->timeout, &result->built,
                                 cancellable, error);
  if (sources->lacks_options)
    g_ptr_array_add (
        result->notes,
        g_strdup (_ ("Some build options were left out. They are used only when you press Build or Run.")));
  if (result->build == NULL || !check_build (result->build, error))
    return FALSE;
  if (self->goal == GOAL_BUILD)
    return TRUE;
  if (self->goal == GOAL_BINARY || self->goal == GOAL_CODE)
    return fetch (self, worker, result, cancellable, error);

  Inputs *inputs = inputs_of_supervisor (turn);
  if (!make_plan (self, foresight, engine, worker, inputs, result, cancellable, error))
    return FALSE;
  if (self->goal == GOAL_PLAN)
    return TRUE;
  if (g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);

  result->partial = self->may_skip_groups && is_large (result->plan);
  if (execution_run (worker, inputs, result, self, cancellable, error) && verdict_check_findings (result, error))
    return TRUE;
  verdict_blame_guesses (result, error);
  return FALSE;
}

Result *
request_perform (const Request *self, Engine *engine, GCancellable *cancellable)
{
  g_return_val_if_fail (self->goal != GOAL_CHECK, NULL);

  gint64 start = g_get_monotonic_time ();
  Result *result = NULL;
  for (guint64 foresight = FIRST_FORESIGHT; result == NULL; foresight *= FORESIGHT_GROWTH)
    {
      result = result_new ();
      result->goal = self->goal;
      perform (self, foresight, engine, result, cancellable, &result->error);
      if (result->outran_plan)
        g_clear_pointer (&result, result_unref);
    }
  result->total_ms = (double) (g_get_monotonic_time () - start) / 1000;
  return result;
}

Result *
request_perform_unattended (const Request *self, Performer performer, Engine *engine, GCancellable *cancellable)
{
  g_autoptr (Result) result = performer (self, engine, cancellable);
  return g_error_matches (result->error, FAULT, FAULT_KILLED) ? performer (self, engine, cancellable)
                                                              : g_steal_pointer (&result);
}

#include "engine/run/job.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/plan/planning.h"
#include "engine/run/execution.h"
#include "engine/run/verdict.h"

/* Of a loop that can end early and whose steps follow its index, only so many passes are worked out. In the rare case
 * that it needs more, the run is made again with more, which costs a small share of what that run does. */
#define FIRST_MAX_PASSES 1024
#define MAX_PASSES_GROWTH 10

static Sources *
collect_sources (const Request *request, Result *result, GError **error)
{
  Sources *sources = request->build.sources ? sources_ref (request->build.sources)
                                            : sources_collect (request->experiment, request->context->unsaved,
                                                               request->context->in_background, error);
  for (guint i = 0; sources && sources->watched[i]; i++)
    g_ptr_array_add (result->watched, g_strdup (sources->watched[i]));

  g_auto (GStrv) paths = sources ? NULL : experiment_get_source_paths (request->experiment, NULL);
  for (guint i = 0; paths && paths[i]; i++)
    g_ptr_array_add (result->watched, g_canonicalize_filename (paths[i], NULL));
  return sources;
}

/* A CPU driver's binary is native code, which may run as soon as it is loaded. */
static gboolean
check_harmless (const Context *context, const Sources *sources, GError **error)
{
  const SourceFile *binary =
      context->in_background && !context->trusts_binaries ? sources_find_form (sources, SOURCE_BINARY) : NULL;
  return binary == NULL
         || refuse (error, _ ("%s is compiled code, so it is loaded only when you build or run it."), binary->name);
}

gboolean
job_renew_worker (Job *self, GError **error)
{
  g_clear_object (&self->worker);
  self->worker = supervisor_get_worker (self->turn, NULL, self->cancellable, error);
  if (self->worker == NULL)
    return FALSE;

  self->caches = caches_get (self->turn);
  caches_set_worker (self->caches, self->worker);
  return TRUE;
}

gboolean
job_take_worker (Job *self, GError **error)
{
  const Context *context = self->request->context;
  if (context->in_background && context->device == NULL
      && !engine_check_connected (self->engine, context->device_query, error))
    return FALSE;

  Device *device = self->result->device =
      context->device ? device_ref (context->device)
                      : engine_find_device (self->engine, context->device_query, self->cancellable, error);
  if (device == NULL)
    return FALSE;
  if (self->request->run.repeat.on && device->is_simulator)
    return refuse (error, _ ("The simulator's times say nothing about a kernel's speed. Measure on a real device."));

  const RequestProgress *progress = &self->request->progress;
  gboolean is_queued = progress->queued && supervisor_is_in_use (device->supervisor);
  if (is_queued)
    progress->queued (TRUE, progress->data);
  self->turn = supervisor_take_turn (device->supervisor, self->cancellable, error);
  if (is_queued)
    progress->queued (FALSE, progress->data);
  return self->turn && job_renew_worker (self, error);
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

Builder
job_get_builder (const Job *self)
{
  return (Builder){ self->worker,
                    self->result->device,
                    self->caches->builds,
                    self->services->ask_macros,
                    self->request->context->timeout,
                    self->cancellable };
}

gboolean
job_build (Job *self)
{
  Result *result = self->result;
  GError **error = &result->error;
  g_autoptr (Sources) sources = collect_sources (self->request, result, error);
  if (sources == NULL || !check_harmless (self->request->context, sources, error) || !job_take_worker (self, error))
    return FALSE;

  Builder builder = job_get_builder (self);
  result->build = builder_build (&builder, sources, self->request->build.as_library, &result->built, error);
  if (sources->lacks_options)
    g_ptr_array_add (
        result->notes,
        g_strdup (_ ("Some build options were left out. They are used only when you press Build or Run.")));
  return result->build && check_build (result->build, error);
}

gboolean
job_may_compute (const Job *self)
{
  return !self->request->context->in_background || self->request->goal == GOAL_RUN;
}

/* It takes a context to ask, so that waits until an image needs it. */
static const GPtrArray *
get_image_formats (gpointer job, GError **error)
{
  Job *self = job;
  GPtrArray *matrices = self->caches->image_formats;
  if (matrices->len > 0)
    return matrices;

  g_autoptr (DescribeReply) reply =
      helper_perform (self->worker, &call_describe, NULL, supervisor_get_patience (), self->cancellable, error);
  if (reply == NULL)
    return NULL;

  for (guint p = 0; p < reply->platforms.len; p++)
    {
      g_autoptr (GVariant) own =
          g_variant_lookup_value (reply->platforms.items[p], "image-formats", G_VARIANT_TYPE ("aa{sa{ss}}"));
      for (gsize i = 0; own && i < g_variant_n_children (own); i++)
        g_ptr_array_add (matrices, g_variant_get_child_value (own, i));
    }
  return matrices;
}

gboolean
job_plan (Job *self)
{
  if (!job_build (self))
    return FALSE;

  Result *result = self->result;
  g_autoptr (Plan) plan = plan_new (result->build);
  Planner planner = {
    .experiment = self->request->experiment,
    .options = &self->request->plan,
    .device = result->device,
    .max_passes = self->max_passes,
    .inputs = { self->caches->inputs, result->watched, self->services->evaluate, self, job_may_compute (self) },
    .expect_reference = self->services->expect_reference,
    .get_image_formats = get_image_formats,
    .data = self,
    .plan = plan,
  };
  gboolean ok = planning_fill (&planner, &result->error);
  result->failed_field = planner.blamed;
  if (self->expression_device)
    supervisor_close (self->expression_device->supervisor);
  g_clear_pointer (&self->expression_device, device_unref);
  if (!ok)
    return FALSE;

  /* Not after a failure, which is often a spec that is still being typed. */
  inputs_sweep (self->caches->inputs);
  for (guint i = 0; i < plan->warnings->len; i++)
    g_ptr_array_add (result->notes, g_strdup (plan->warnings->pdata[i]));
  result->plan = g_steal_pointer (&plan);
  return TRUE;
}

gboolean
job_run (Job *self)
{
  return job_plan (self) && job_launch (self);
}

gboolean
job_launch (Job *self)
{
  Result *result = self->result;
  GError **error = &result->error;
  if (g_cancellable_is_cancelled (self->cancellable))
    return fail_as_stopped (error);

  gint64 start = g_get_monotonic_time ();
  gboolean ran = execution_run (self->worker, self->caches, result, self->request, NULL, self->cancellable, error);
  result->run_ms = (double) (g_get_monotonic_time () - start) / 1000;
  if (ran && verdict_check_findings (result, error))
    return TRUE;
  verdict_blame_guesses (result, error);
  return FALSE;
}

Result *
job_perform (GoalFunc *func, const Request *request, Engine *engine, const Services *services,
             GCancellable *cancellable)
{
  gint64 start = g_get_monotonic_time ();
  for (guint64 max_passes = FIRST_MAX_PASSES;; max_passes *= MAX_PASSES_GROWTH)
    {
      Job job = { request, engine, services, cancellable, result_new (), max_passes };
      job.result->goal = request->goal;
      func (&job);
      g_clear_object (&job.worker);
      g_clear_pointer (&job.turn, supervisor_end_turn);

      job.result->total_ms = (double) (g_get_monotonic_time () - start) / 1000;
      if (!job.result->outran_plan || request->check.plan)
        return job.result;
      result_unref (job.result);
    }
}

Result *
job_perform_inner (const Job *self, GoalFunc *func, const Request *request)
{
  return job_perform (func, request, self->engine, self->services, self->cancellable);
}

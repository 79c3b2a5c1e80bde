#include "engine/run/reference.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/run/expressions.h"
#include "engine/run/reference-steps.h"

/* Seldom is more than one reference in use, and each holds its buffers. */
#define MAX_RESULTS 4

static gboolean
choose_device (const Job *job, GError **error)
{
  Caches *caches = job->caches;
  g_autoptr (Device) real =
      job->result->device->is_simulator ? expressions_find_device (job, error) : device_ref (job->result->device);
  if (real && (caches->reference_device == NULL || !g_str_equal (caches->reference_device->id, real->id)))
    {
      g_clear_pointer (&caches->reference_device, device_unref);
      g_hash_table_remove_all (caches->references);
      caches->reference_device = device_new_sibling (real, NULL);
    }
  return real != NULL;
}

/* Whatever goes wrong in the reference is not the fault of the kernel that is being judged. */
static gboolean
check_result (const Result *result, GError **error)
{
  if (result->error == NULL)
    return TRUE;
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return fail_as_stopped (error);

  for (guint i = 0; result->build && i < result->build->diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = result->build->diagnostics->pdata[i];
      g_autofree char *text = diagnostic_to_string (diagnostic);
      if (diagnostic->severity == SEVERITY_ERROR)
        return refuse (error, _ ("The reference does not build. %s"), text);
    }
  return refuse (error, _ ("The reference failed. %s"), result->error->message);
}

static Result *
perform (const Job *job, const Request *request, GoalFunc *stage, GError **error)
{
  g_autoptr (Result) result = job_perform_inner (job, stage, request);
  for (guint i = 0; stage != job_run && i < result->watched->len; i++)
    if (!g_ptr_array_find_with_equal_func (job->result->watched, result->watched->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (job->result->watched, g_strdup (result->watched->pdata[i]));
  return check_result (result, error) ? g_steal_pointer (&result) : NULL;
}

static gboolean
check_no_guess (const Plan *plan, GError **error)
{
  const PlanArgument *guessed = plan_find_guessed_argument (plan);
  g_autofree char *key = guessed ? field_spell_key (*guessed->field) : NULL;
  return guessed == NULL
         || refuse (error, _ ("The reference's parameter \"%s\" has no value. Write %s=… in its [reference] group."),
                    guessed->parameter->name, key);
}

/* The cache owns the result. */
static const Result *
run (const Job *job, const Plan *plan, const Experiment *experiment, GError **error)
{
  if (!choose_device (job, error))
    return NULL;

  g_autoptr (Request) request = request_new (GOAL_RUN, job->request->context, experiment);
  request_set_device (request, job->caches->reference_device);
  g_autoptr (Result) built = perform (job, request, job_build, error);
  if (built == NULL
      || !reference_steps_inherit (request->experiment, built->build, job->request->experiment, plan, error))
    return NULL;

  request->build.sources = sources_ref (built->build->sources);
  g_autoptr (Result) planned = perform (job, request, job_plan, error);
  if (planned == NULL || !check_no_guess (planned->plan, error))
    return NULL;

  g_autofree char *digest = plan_compute_digest (planned->plan);
  Result *result = g_hash_table_lookup (job->caches->references, digest);
  if (result)
    return result;

  if (g_hash_table_size (job->caches->references) >= MAX_RESULTS)
    g_hash_table_remove_all (job->caches->references);
  result = perform (job, request, job_run, error);
  if (result)
    g_hash_table_insert (job->caches->references, g_steal_pointer (&digest), result);
  return result;
}

gboolean
reference_expect (gpointer data, const Plan *plan, const char *kernel, PlanBuffer *buffer, GError **error)
{
  const Job *job = data;
  g_autoptr (Experiment) experiment = reference_steps_derive (job->request->experiment, kernel, error);
  if (experiment == NULL)
    return FALSE;
  if (!job_may_compute (job) || plan->ends_early)
    return TRUE;

  const Result *result = run (job, plan, experiment, error);
  if (result == NULL)
    return FALSE;

  int place = plan_lookup_buffer (result->plan, buffer->name);
  if (place < 0)
    return refuse (error,
                   _ ("The reference does not use this buffer. Write arg.PARAMETER=%s in its [reference] group."),
                   buffer->name);

  Array *right = g_array_index (result->buffers, ResultBuffer, place).data;
  const Array *own = buffer->input;
  if (!g_str_equal (right->type->name, own->type->name) || right->type->size != own->type->size
      || right->count != own->count)
    return refuse (error, _ ("The reference gives %zu of %s, but the buffer holds %zu of %s. Give both the same type."),
                   right->count, right->type->name, own->count, own->type->name);
  buffer->expected = array_new (own->type, &own->shape, right->bytes);
  return TRUE;
}

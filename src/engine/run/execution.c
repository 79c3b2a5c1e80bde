#include "engine/run/execution.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/build/builder.h"
#include "engine/run/canary.h"
#include "engine/run/failure.h"
#include "engine/run/verdict.h"

/* No buffer of the user's can have these names. */
#define TABLE_NAME "[table]"
#define RECORDS_NAME "[records]"

static RunBuffer
describe_buffer (const Plan *plan, guint index)
{
  const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, index);
  const gsize *sizes = buffer->image_size.sizes;
  gsize size;
  guint64 pattern = GUINT64_TO_LE (canary_get (plan, index, &size));
  return (RunBuffer){ g_strdup (buffer->name),         g_strdup (buffer->key), buffer->writable,
                      g_bytes_new (&pattern, size),    buffer->format.order,   buffer->format.type,
                      { sizes[0], sizes[1], sizes[2] } };
}

static RunStep
describe_step (const PlanStep *planned)
{
  RunStep step = { g_strdup (planned->kernel->name), planned->global.dimensions, .ranges_vary = planned->ranges_vary };
  for (guint i = 0; i < 3; i++)
    {
      step.global[i] = planned->global.sizes[i];
      step.local[i] = planned->local.sizes[i];
      step.offset[i] = planned->offset.sizes[i];
    }
  for (guint i = 0; i < planned->arguments->len; i++)
    {
      const PlanArgument *given = &g_array_index (planned->arguments, PlanArgument, i);
      GBytes *value = given->kind == ARGUMENT_VALUE ? g_bytes_ref (given->value->bytes) : NULL;
      guint64 number = given->kind == ARGUMENT_BUFFER ? given->buffer : given->local_size;
      *LIST_ADD (step.arguments) = (RunArgument){ given->kind, given->varies, value, number, given->sampler };
    }
  return step;
}

static RunLoop
describe_loop (const Plan *plan, const PlanLoop *planned)
{
  gboolean is_cut = plan->ends_early && plan_find_loop (plan, plan->n_run - 1) == planned;
  RunLoop loop = { planned->first_step, planned->n_steps, is_cut ? plan->n_run - planned->first_step : 0,
                   planned->n_planned };
  LIST_SET (loop.swaps, planned->swaps->data, planned->swaps->len);
  LIST_SET (loop.resets, planned->resets->data, planned->resets->len);
  LIST_SET (loop.flags, planned->flags->data, planned->flags->len);
  return loop;
}

/* A loop that the run ends in still needs all of its steps for the passes before the last. */
static guint
count_launched_steps (const Plan *plan)
{
  const PlanLoop *loop = plan_find_loop (plan, plan->n_run - 1);
  return loop ? loop->first_step + loop->n_steps : plan->n_run;
}

static void
add_probing (RunRequest *job, const Probing *probing)
{
  guint table = job->buffers.len, records = table + 1;

  *LIST_ADD (job->buffers) =
      (RunBuffer){ g_strdup (TABLE_NAME), g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, probing->table) };
  *LIST_ADD (job->buffers) =
      (RunBuffer){ g_strdup (RECORDS_NAME), g_strdup_printf (RECORDS_NAME "%zu", probing->records_size), TRUE };
  for (guint i = 0; i < job->steps.len; i++)
    {
      RunStep *step = &job->steps.items[i];

      *LIST_ADD (step->arguments) = (RunArgument){ ARGUMENT_BUFFER, .number = records };
      *LIST_ADD (step->arguments) = (RunArgument){ ARGUMENT_BUFFER, .number = table };
      *LIST_ADD (step->arguments) = (RunArgument){ ARGUMENT_SCRATCH, .number = probing->scratch_sizes[i] };
      *LIST_ADD (step->arguments) = (RunArgument){ ARGUMENT_LAUNCH, .number = i };
      if (probing->local_sizes[i] > 0)
        *LIST_ADD (step->arguments) = (RunArgument){ ARGUMENT_LOCAL, .number = probing->local_sizes[i] };
    }
}

static RunRequest *
describe_job (const Plan *plan, const Device *device, const Request *request, const Probing *probing)
{
  const Build *build = probing ? probing->build : plan->build;
  RunRequest *job = message_new (RunRequest);
  *job =
      (RunRequest){ builder_get_key (device, build->sources, build->is_library), .has_variables = plan->has_variables,
                    .repeat = request->run.repeat, .timeout = request->context->timeout };
  for (guint i = 0; i < plan->buffers->len; i++)
    *LIST_ADD (job->buffers) = describe_buffer (plan, i);
  for (guint i = 0; i < count_launched_steps (plan); i++)
    *LIST_ADD (job->steps) = describe_step (&g_array_index (plan->steps, PlanStep, i));
  for (guint i = 0; i < plan->loops->len && g_array_index (plan->loops, PlanLoop, i).first_step < plan->n_run; i++)
    *LIST_ADD (job->loops) = describe_loop (plan, &g_array_index (plan->loops, PlanLoop, i));
  if (probing)
    add_probing (job, probing);
  return job;
}

static GBytes *
dup_input (const Plan *plan, const Probing *probing, guint place, GError **error)
{
  if (place < plan->buffers->len)
    return g_bytes_ref (g_array_index (plan->buffers, PlanBuffer, place).input->bytes);
  return place == plan->buffers->len ? g_bytes_ref (probing->table) : storage_new_zeros (probing->records_size, error);
}

/* The worker keeps the inputs of its last run, and no others. */
static gboolean
send_inputs (Helper *worker, Caches *caches, const Plan *plan, const Probing *probing, const RunRequest *job,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) held = caches->sent_inputs;
  GHashTable *needed = caches->sent_inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < job->buffers.len; i++)
    {
      const RunBuffer *buffer = &job->buffers.items[i];
      g_autoptr (GBytes) input = dup_input (plan, probing, i, error);

      if (input == NULL
          || (g_hash_table_add (needed, g_strdup (buffer->input)) && !g_hash_table_contains (held, buffer->input)
              && !helper_send_bytes (worker, buffer->input, input, cancellable, error)))
        return FALSE;
      helper_expect_bytes (worker, buffer->name, g_bytes_get_size (input));
    }

  for (guint i = 0; i < count_launched_steps (plan); i++)
    {
      GBytes *table = g_array_index (plan->steps, PlanStep, i).passes;
      g_autofree char *id = g_strdup_printf (RUN_TABLE_ID, i);
      if (table && !helper_send_bytes (worker, id, table, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

/* The worker sends no buffer that is unchanged. */
static GBytes *
take_records (Helper *worker, const RunReply *reply, guint place, gsize size, GError **error)
{
  for (guint i = 0; i < reply->changed.len; i++)
    if (reply->changed.items[i] == place)
      {
        g_autoptr (GBytes) bytes = helper_take_bytes (worker, RECORDS_NAME, error);

        if (bytes == NULL || g_bytes_get_size (bytes) == size)
          return g_steal_pointer (&bytes);
        message_refuse (_ ("Its records have another size."), error);
        return NULL;
      }
  return storage_new_zeros (size, error);
}

static gboolean
take_buffer (Helper *worker, Inputs *inputs, const PlanBuffer *planned, ResultBuffer *buffer, GError **error)
{
  const Array *input = planned->input;
  if (!buffer->changed)
    {
      buffer->data = array_ref (planned->input);
      inputs_get_statistics (inputs, planned->key, input, &buffer->statistics);
      return TRUE;
    }

  g_autoptr (GBytes) bytes = helper_take_bytes (worker, planned->name, error);
  if (bytes == NULL)
    return FALSE;
  if (g_bytes_get_size (bytes) != g_bytes_get_size (input->bytes))
    return refuse (error, _ ("Buffer \"%s\" came back with another size. Run again."), planned->name);

  buffer->data = array_new (input->type, &input->shape, bytes);
  statistics_compute (buffer->data, &buffer->statistics);
  return TRUE;
}

static gboolean
take_buffers (Helper *worker, Inputs *inputs, const RunReply *reply, Result *result, GError **error)
{
  const GArray *planned = result->plan->buffers;
  g_autofree gboolean *changed = g_new0 (gboolean, planned->len + 1);
  for (guint i = 0; i < reply->changed.len; i++)
    changed[MIN (reply->changed.items[i], planned->len)] = TRUE;

  for (guint i = 0; i < planned->len; i++)
    {
      ResultBuffer buffer = { .changed = changed[i] };
      if (!take_buffer (worker, inputs, &g_array_index (planned, PlanBuffer, i), &buffer, error))
        {
          g_array_set_size (result->buffers, 0);
          return FALSE;
        }
      buffer.name = g_strdup (g_array_index (planned, PlanBuffer, i).name);
      g_array_append_val (result->buffers, buffer);
    }
  return TRUE;
}

static gboolean
take_times (const RunReply *reply, gboolean is_repeated, Result *result, GError **error)
{
  result->upload_ms = reply->upload_ms;
  result->download_ms = reply->download_ms;
  g_array_append_vals (result->step_ms, reply->ms.items, reply->ms.len);
  g_array_set_size (result->step_ms, count_launched_steps (result->plan));
  if (!is_repeated)
    return TRUE;

  result->measurement = measurement_new (&reply->repeats, result->step_ms->len);
  if (result->measurement == NULL)
    {
      g_array_set_size (result->step_ms, 0);
      g_array_set_size (result->buffers, 0);
      return message_refuse (_ ("It lacks the times of the repeats."), error);
    }
  for (guint i = 0; i < result->step_ms->len; i++)
    g_array_index (result->step_ms, double, i) = g_array_index (result->measurement->steps, Spread, i).median;
  return TRUE;
}

static void
take_output (const RunReply *reply, Result *result)
{
  gsize size;
  const char *output = g_bytes_get_data (reply->output, &size);
  g_free (result->output);
  result->output = g_utf8_make_valid (output ?: "", (gssize) size);
  result->uploaded = reply->uploaded;
  if (reply->output_is_cut)
    g_ptr_array_add (result->notes, g_strdup (_ ("The kernels printed more than is kept, so their output is cut short. "
                                                 "Print from fewer work-items.")));
}

static gboolean
take_result (Helper *worker, Caches *caches, Result *result, const Request *request, const RunReply *reply,
             GError **error)
{
  take_output (reply, result);
  if (!take_buffers (worker, caches->inputs, reply, result, error))
    return FALSE;

  /* A run that strays is not repeated. */
  gboolean strayed = verdict_find_overruns (result, reply);
  if (!take_times (reply, request->run.repeat.on && !strayed, result, error))
    return FALSE;
  verdict_judge (result, reply);
  return TRUE;
}

static gboolean
take_reply (Helper *worker, Caches *caches, Result *result, const Request *request, const Probing *probing,
            const RunReply *reply, GError **error)
{
  if (!failure_check_status (result, &reply->failure, error))
    {
      take_output (reply, result);
      return FALSE;
    }

  g_autoptr (GBytes) records =
      probing ? take_records (worker, reply, result->plan->buffers->len + 1, probing->records_size, error) : NULL;
  if (probing && records == NULL)
    return FALSE;
  return (probing && !probing->take_records (records, probing->data))
         || take_result (worker, caches, result, request, reply, error);
}

gboolean
execution_run (Helper *worker, Caches *caches, Result *result, const Request *request, const Probing *probing,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (RunRequest) job = describe_job (result->plan, result->device, request, probing);
  g_autoptr (GError) failure = NULL;
  g_autoptr (RunReply) reply = NULL;

  /* Where sending fails because the worker is gone or the run was stopped, the call reports that properly. */
  if (send_inputs (worker, caches, result->plan, probing, job, cancellable, &failure) || !helper_is_alive (worker)
      || g_cancellable_is_cancelled (cancellable))
    {
      g_clear_error (&failure);
      reply = helper_perform (worker, &call_run, job, request->context->timeout, cancellable, &failure);
    }

  if (reply == NULL)
    {
      helper_end (worker);
      failure_explain_end (result, worker, failure, request->context->timeout, error);
      return FALSE;
    }

  /* After a stray write or a driver's failure, the worker's memory can no longer be trusted. And PoCL keeps a
   * program's variables for as long as the process lives. */
  gboolean ok = take_reply (worker, caches, result, request, probing, reply, error);
  if (!ok || reply->overruns.len > 0 || result->plan->has_variables)
    helper_end (worker);
  return ok;
}

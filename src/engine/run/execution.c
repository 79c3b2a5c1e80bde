#include "engine/run/execution.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/build/builder.h"
#include "engine/run/canary.h"
#include "engine/run/failure.h"
#include "engine/run/progress-poller.h"
#include "engine/run/verdict.h"
#include "engine/simulator/findings.h"
#include "protocol/replies.h"

static GVariant *
describe_canary (const Plan *plan, guint place, const Device *device)
{
  gsize size;
  guint64 pattern = GUINT64_TO_LE (canary_get (plan, place, &size));
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, &pattern, device->is_simulator ? 0 : size, 1);
}

static GVariant *
describe_image (const PlanBuffer *buffer)
{
  const gsize *sizes = buffer->image_size.sizes;
  return g_variant_new ("(uuttt)", buffer->format.order, buffer->format.type, (guint64) sizes[0], (guint64) sizes[1],
                        (guint64) sizes[2]);
}

static GVariant *
describe_argument (const PlanArgument *argument)
{
  switch (argument->kind)
    {
    case ARGUMENT_VALUE:
      return variant_from_bytes (argument->value->bytes);
    case ARGUMENT_BUFFER:
      return g_variant_new_uint32 (argument->buffer);
    case ARGUMENT_LOCAL:
      return g_variant_new_uint64 (argument->local_size);
    case ARGUMENT_SAMPLER:
      return g_variant_new ("(uuu)", argument->sampler.normalized, argument->sampler.addressing,
                            argument->sampler.filter);
    default:
      return g_variant_new_boolean (FALSE);
    }
}

static GVariant *
describe_sizes (const Range *range)
{
  return g_variant_new ("(ttt)", (guint64) range->sizes[0], (guint64) range->sizes[1], (guint64) range->sizes[2]);
}

static GVariant *
describe_step (const PlanStep *step)
{
  GVariantBuilder arguments = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(bv)"));
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      g_variant_builder_add (&arguments, "(bv)", argument->varies, describe_argument (argument));
    }
  return g_variant_new ("(su@(ttt)@(ttt)@(ttt)ba(bv))", step->kernel->name, step->global.dimensions,
                        describe_sizes (&step->global), describe_sizes (&step->local), describe_sizes (&step->offset),
                        step->ranges_vary, &arguments);
}

static GVariant *
describe_places (const GArray *places)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, places->data, places->len, sizeof (guint));
}

static GVariant *
describe_loops (const Plan *plan)
{
  GVariantBuilder loops = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuutauauau)"));
  for (guint i = 0; i < plan->loops->len; i++)
    {
      const PlanLoop *loop = &g_array_index (plan->loops, PlanLoop, i);
      gboolean is_cut = plan->ends_early && plan_find_loop (plan, plan->n_run - 1) == loop;
      if (loop->first_step < plan->n_run)
        g_variant_builder_add (&loops, "(uuut@au@au@au)", loop->first_step, loop->n_steps,
                               is_cut ? plan->n_run - loop->first_step : 0, loop->n_planned,
                               describe_places (loop->swaps), describe_places (loop->resets),
                               describe_places (loop->flags));
    }
  return g_variant_builder_end (&loops);
}

/* A loop that the run ends in still needs all of its steps for the passes before the last. */
static guint
count_launched_steps (const Plan *plan)
{
  const PlanLoop *loop = plan_find_loop (plan, plan->n_run - 1);
  return loop ? loop->first_step + loop->n_steps : plan->n_run;
}

static GVariant *
describe_job (const Plan *plan, const Device *device, gboolean partial, const Request *request)
{
  GVariantBuilder buffers = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssbay(uuttt))"));
  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, i);
      g_variant_builder_add (&buffers, "(ssb@ay@(uuttt))", buffer->name, buffer->key, buffer->writable,
                             describe_canary (plan, i, device), describe_image (buffer));
    }

  GVariantBuilder steps = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(su(ttt)(ttt)(ttt)ba(bv))"));
  for (guint i = 0; i < count_launched_steps (plan); i++)
    g_variant_builder_add_value (&steps, describe_step (&g_array_index (plan->steps, PlanStep, i)));

  g_autofree char *program = builder_get_key (device, plan->build->sources, plan->build->is_library);
  const RepeatRule *rule = &request->run.repeat;
  return g_variant_new ("(sa(ssbay(uuttt))a(su(ttt)(ttt)(ttt)ba(bv))@a(uuutauauau)b(budddd)b)", program, &buffers,
                        &steps, describe_loops (plan), partial, rule->on, rule->count, rule->budget, rule->precision,
                        rule->give_up_ms, request->context->timeout, plan->has_variables);
}

/* The worker keeps the inputs of its last run, and no others. */
static gboolean
send_inputs (Helper *worker, Caches *caches, const Plan *plan, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) held = caches->sent_inputs;
  GHashTable *needed = caches->sent_inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, i);
      if (g_hash_table_add (needed, g_strdup (buffer->key)) && !g_hash_table_contains (held, buffer->key)
          && !helper_send_bytes (worker, buffer->key, buffer->input->bytes, cancellable, error))
        return FALSE;
    }

  for (guint i = 0; i < count_launched_steps (plan); i++)
    {
      GBytes *table = g_array_index (plan->steps, PlanStep, i).passes;
      g_autofree char *id = g_strdup_printf ("[%u]", i);
      if (table && !helper_send_bytes (worker, id, table, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

static void
expect_buffers (Helper *worker, const Plan *plan)
{
  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, i);
      helper_expect_bytes (worker, buffer->name, g_bytes_get_size (buffer->input->bytes));
    }
}

static gboolean
take_buffer (Helper *worker, Inputs *inputs, const PlanBuffer *planned, ResultBuffer *buffer, GError **error)
{
  const Array *input = planned->input;
  if (!buffer->changed)
    {
      buffer->data = array_ref (planned->input);
      buffer->statistics = *inputs_get_statistics (inputs, planned->key);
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
take_buffers (Helper *worker, Inputs *inputs, GVariant *reply, Result *result, GError **error)
{
  const GArray *planned = result->plan->buffers;
  g_autofree gboolean *changed = g_new0 (gboolean, planned->len + 1);
  g_autoptr (GVariantIter) places = NULL;
  g_variant_lookup (reply, "changed", "au", &places);
  for (guint place; places && g_variant_iter_next (places, "u", &place);)
    changed[MIN (place, planned->len)] = TRUE;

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
take_times (GVariant *reply, gboolean is_repeated, Result *result, GError **error)
{
  g_variant_lookup (reply, "upload-ms", "d", &result->upload_ms);
  g_variant_lookup (reply, "download-ms", "d", &result->download_ms);

  g_autoptr (GVariantIter) times = NULL;
  g_variant_lookup (reply, "ms", "ad", &times);
  g_array_set_size (result->step_ms, count_launched_steps (result->plan));
  for (guint i = 0; times && i < result->step_ms->len; i++)
    if (!g_variant_iter_next (times, "d", &g_array_index (result->step_ms, double, i)))
      break;

  if (!is_repeated)
    return TRUE;

  result->measurement = measurement_new (reply, result->step_ms->len);
  if (result->measurement == NULL)
    {
      g_array_set_size (result->step_ms, 0);
      g_array_set_size (result->buffers, 0);
      return reply_refuse (_ ("It lacks the times of the repeats."), error);
    }
  for (guint i = 0; i < result->step_ms->len; i++)
    g_array_index (result->step_ms, double, i) = g_array_index (result->measurement->steps, Spread, i).median;
  return TRUE;
}

static void
take_output (GVariant *reply, Result *result)
{
  g_free (result->output);
  result->output = variant_lookup_text (reply, "output");
  g_variant_lookup (reply, "uploaded", "t", &result->uploaded);

  gboolean cut = FALSE;
  if (g_variant_lookup (reply, "output-cut", "b", &cut) && cut)
    g_ptr_array_add (result->notes, g_strdup (_ ("The kernels printed more than is kept, so their output is cut short. "
                                                 "Print from fewer work-items.")));
}

gboolean
execution_run (Helper *worker, Caches *caches, Result *result, const Request *request, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) tuple = NULL;
  g_autoptr (GVariant) last_seen = NULL;

  /* Where sending fails because the worker is gone or the run was stopped, the call reports that properly. */
  if (send_inputs (worker, caches, result->plan, cancellable, &failure) || !helper_is_alive (worker)
      || g_cancellable_is_cancelled (cancellable))
    {
      g_clear_error (&failure);
      expect_buffers (worker, result->plan);
      ProgressPoller *poller = result->device->is_simulator ? progress_poller_start (worker, request) : NULL;
      tuple = helper_perform (worker, "Run", describe_job (result->plan, result->device, result->partial, request),
                              request->context->timeout, cancellable, &failure);
      last_seen = poller ? progress_poller_end (poller) : NULL;
    }
  if (tuple == NULL)
    {
      helper_end (worker);
      if (last_seen)
        findings_add_from_simulator (result, last_seen, NULL);
      result->simulator_failed = result->device->is_simulator && g_error_matches (failure, FAULT, FAULT_CRASH);
      failure_explain_end (result, worker, failure, request->context->timeout, error);
      return FALSE;
    }

  g_autoptr (GVariant) reply = g_variant_get_child_value (tuple, 0);
  take_output (reply, result);
  g_autoptr (GVariant) account = g_variant_lookup_value (reply, "simulator", G_VARIANT_TYPE_VARDICT);
  gboolean ok = (account == NULL || findings_add_from_simulator (result, account, error))
                && failure_check_status (result, reply, error)
                && take_buffers (worker, caches->inputs, reply, result, error);

  /* A run that strays is not repeated. */
  gboolean strayed = ok && verdict_find_overruns (result, reply);
  ok = ok && take_times (reply, request->run.repeat.on && !strayed, result, error);
  if (result->partial)
    g_array_set_size (result->buffers, 0);

  /* After a stray write or a driver's failure, the worker's memory can no longer be trusted. And PoCL keeps a
   * program's variables for as long as the process lives. */
  if (!ok || strayed || result->plan->has_variables)
    helper_end (worker);
  if (ok)
    verdict_judge (result, reply);
  return ok;
}

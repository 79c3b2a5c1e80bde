#include "engine/result/plan.h"

static void
add_data (GChecksum *sum, gconstpointer data, gsize size)
{
  g_checksum_update (sum, (const guchar *) &size, sizeof size);
  if (size > 0)
    g_checksum_update (sum, data, (gssize) size);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_data (sum, text, strlen (text));
}

static void
add_bytes (GChecksum *sum, GBytes *bytes)
{
  add_data (sum, bytes ? g_bytes_get_data (bytes, NULL) : NULL, bytes ? g_bytes_get_size (bytes) : 0);
}

static void
add_step (GChecksum *sum, const PlanStep *step)
{
  const Range *ranges[] = { &step->global, &step->local, &step->offset };
  add_text (sum, step->name);
  add_text (sum, step->kernel->name);
  add_bytes (sum, step->passes);
  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    add_data (sum, ranges[i]->sizes, ranges[i]->dimensions * sizeof (gsize));
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      add_text (sum, argument->spec);
      add_bytes (sum, argument->value ? argument->value->bytes : NULL);
    }
}

char *
plan_compute_digest (const Plan *plan)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  add_text (sum, plan->build->sources->hash);
  add_data (sum, &plan->n_run, sizeof plan->n_run);
  add_data (sum, &plan->ends_early, sizeof plan->ends_early);
  for (guint i = 0; i < plan->steps->len; i++)
    add_step (sum, &g_array_index (plan->steps, PlanStep, i));
  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, i);
      add_text (sum, buffer->name);
      add_text (sum, buffer->key);
      add_data (sum, &buffer->format, sizeof buffer->format);
    }
  for (guint i = 0; i < plan->loops->len; i++)
    {
      const PlanLoop *loop = &g_array_index (plan->loops, PlanLoop, i);
      const guint64 numbers[] = { loop->first_step, loop->n_steps, loop->count };
      const GArray *lists[] = { loop->swaps, loop->resets, loop->flags };
      add_data (sum, numbers, sizeof numbers);
      for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
        add_data (sum, lists[list]->data, lists[list]->len * sizeof (guint));
    }
  return g_strdup (g_checksum_get_string (sum));
}

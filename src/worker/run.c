/* Serves a run: launches its steps on buffers that stay on the device from one run to the next. */

#include "protocol/channel.h"
#include "worker/capture.h"
#include "worker/guarded-buffer.h"
#include "worker/schedule.h"
#include "worker/stopwatch.h"

typedef struct
{
  Channel *channel;
  const WarmProgram *program;
  const RunRequest *request;
  RunReply *reply;
  GPtrArray *buffers; /* of GuardedBuffer, in the request's order */
  Stopwatch *stopwatch;
  gboolean is_repeat;    /* the first run is over, and its output is in the reply */
  gboolean is_collected; /* and so are its buffers */
} Run;

/* Those of the last run: GBytes by id, and GuardedBuffers by name. */
static GHashTable *inputs, *warm_buffers;

static GHashTable *
new_table (gpointer free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static gboolean
keep_inputs (Run *run, GError **error)
{
  g_autoptr (GHashTable) earlier = g_steal_pointer (&inputs);
  inputs = new_table (g_bytes_unref);

  for (guint i = 0; i < run->request->buffers.len; i++)
    {
      const char *id = run->request->buffers.items[i].input;
      if (g_hash_table_contains (inputs, id))
        continue;
      GBytes *known = earlier ? g_hash_table_lookup (earlier, id) : NULL;
      GBytes *input = known ? g_bytes_ref (known) : inbox_take (channel_get_inbox (run->channel), id, error);
      if (input == NULL)
        return FALSE;
      g_hash_table_insert (inputs, g_strdup (id), input);
    }
  return TRUE;
}

static BufferDescription
read_description (Run *run, gsize index)
{
  const RunBuffer *buffer = &run->request->buffers.items[index];
  const guint64 *size = buffer->image_size;
  ImageDescription image = { { buffer->channel_order, buffer->channel_type }, size[0], size[1], size[2] };
  return (BufferDescription){ run->program->device, buffer->name,   g_hash_table_lookup (inputs, buffer->input),
                              buffer->writable,     buffer->canary, image };
}

/* Frees the buffers that this run cannot use, before any new one takes the device's memory. */
static void
keep_buffers (Run *run)
{
  g_autoptr (GHashTable) earlier = g_steal_pointer (&warm_buffers);
  warm_buffers = new_table (guarded_buffer_free);

  for (gsize i = 0; earlier && i < run->request->buffers.len; i++)
    {
      BufferDescription description = read_description (run, i);
      gpointer key, buffer = g_hash_table_lookup (earlier, description.name);
      if (buffer && guarded_buffer_fits (buffer, &description)
          && g_hash_table_steal_extended (earlier, description.name, &key, NULL))
        g_hash_table_insert (warm_buffers, key, buffer);
    }
}

static double
milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static gboolean
restore_buffers (Run *run, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  run->reply->uploaded = 0;
  for (gsize i = 0; i < run->request->buffers.len; i++)
    {
      BufferDescription description = read_description (run, i);
      GuardedBuffer *buffer = g_hash_table_lookup (warm_buffers, description.name);
      if (buffer == NULL)
        {
          buffer = guarded_buffer_new (&description, error);
          if (buffer == NULL)
            return FALSE;
          g_hash_table_insert (warm_buffers, g_strdup (description.name), buffer);
        }

      if (!guarded_buffer_restore (buffer, &description, &run->reply->uploaded, error))
        return FALSE;
      g_ptr_array_add (run->buffers, buffer);
    }
  if (!opcl_device_finish (run->program->device, error))
    return FALSE;
  run->reply->upload_ms = milliseconds_since (start);
  return TRUE;
}

/* Repeats print the same again, which is dropped. */
static void
take_output (Run *run)
{
  gboolean cut;
  g_autoptr (GBytes) output = capture_take (&cut);
  if (run->is_repeat)
    return;
  run->reply->output = g_steal_pointer (&output);
  run->reply->output_is_cut = cut;
}

static gboolean
find_any_overrun (Run *run, gboolean *found, GError **error)
{
  gint64 offset = 0;
  for (guint i = 0; offset == 0 && i < run->buffers->len; i++)
    if (!guarded_buffer_find_overrun (run->buffers->pdata[i], &offset, error))
      return FALSE;
  *found = offset != 0;
  return TRUE;
}

static gboolean
collect_buffers (Run *run, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  for (guint i = 0; i < run->buffers->len; i++)
    {
      const char *name = run->request->buffers.items[i].name;
      gint64 offset;
      g_autoptr (GBytes) bytes = NULL;
      if (!guarded_buffer_find_overrun (run->buffers->pdata[i], &offset, error)
          || !guarded_buffer_collect (run->buffers->pdata[i], &bytes, error)
          || (bytes && !channel_send_bytes (run->channel, name, bytes, NULL, error)))
        return FALSE;

      if (offset != 0)
        *LIST_ADD (run->reply->overruns) = (Overrun){ i, offset };
      if (bytes)
        *LIST_ADD (run->reply->changed) = i;
    }
  run->reply->download_ms = milliseconds_since (start);
  return TRUE;
}

/* Not every driver lets a program's variables be reset, so only the first run's buffers can be trusted. */
static gboolean
collect_early (Run *run, GError **error)
{
  run->is_collected = TRUE;
  if (!collect_buffers (run, error))
    return FALSE;

  g_ptr_array_set_size (run->buffers, 0);
  keep_buffers (run);
  return restore_buffers (run, error);
}

static gboolean
prepare_kernels (Run *run, GPtrArray *steps, GError **error)
{
  gboolean ok = programs_renew (run->request->program, run->request->has_variables, error);
  for (guint i = 0; ok && i < steps->len; i++)
    ok = step_find_kernel (steps->pdata[i], error);
  return ok;
}

/* A kernel that wrote outside a buffer in its first run is not given another. */
static gboolean
launch_until_timed (Run *run, GPtrArray *steps, GError **error)
{
  while (prepare_kernels (run, steps, error) && schedule_run (run->request, steps, run->buffers, run->reply, error))
    {
      if (!stopwatch_lap (run->stopwatch, run->reply))
        return TRUE;

      gboolean strayed = FALSE;
      if (!run->is_repeat && !find_any_overrun (run, &strayed, error))
        return FALSE;
      if (strayed)
        return TRUE;
      take_output (run);
      run->is_repeat = TRUE;
      if (run->request->has_variables && !run->is_collected && !collect_early (run, error))
        return FALSE;

      for (guint i = 0; i < run->buffers->len; i++)
        if (!guarded_buffer_reset (run->buffers->pdata[i], error))
          return FALSE;
      if (!opcl_device_finish (run->program->device, error))
        return FALSE;
    }
  return FALSE;
}

static gboolean
launch_steps (Run *run, GError **error)
{
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func ((GDestroyNotify) step_free);
  g_autoptr (OpclBuffer) scratch = NULL;
  if (!steps_make_scratch (run->request, run->program->device, &scratch, error))
    return FALSE;
  for (guint i = 0; i < run->request->steps.len; i++)
    {
      Step *step = step_new (run->request, i, run->program, scratch, run->channel, error);
      if (step == NULL)
        return FALSE;
      g_ptr_array_add (steps, step);
    }

  return launch_until_timed (run, steps, error);
}

/* The kernels let go of the buffers, or a program that is kept warm would keep its last run's memory too. */
static void
finish (Run *run)
{
  opcl_device_finish (run->program->device, NULL);
  for (guint i = 0; run->program->kernels && i < run->program->kernels->len; i++)
    opcl_kernel_flush (run->program->kernels->pdata[i]);

  take_output (run);
}

gboolean
serve_run (Channel *channel, RunRequest *request, RunReply *reply, GError **error)
{
  g_autoptr (GPtrArray) buffers = g_ptr_array_new ();
  g_autoptr (Stopwatch) stopwatch = stopwatch_new (&request->repeat, request->timeout);
  Run run = { channel, programs_find (request->program, error), request, reply, buffers, stopwatch };
  reply->failure.step = G_MAXUINT;
  if (run.program == NULL || !keep_inputs (&run, error))
    return FALSE;

  /* What the driver printed while it loaded or built is not the kernel's. */
  gboolean cut;
  g_bytes_unref (capture_take (&cut));

  g_autoptr (GError) failure = NULL;
  keep_buffers (&run);
  if (!restore_buffers (&run, &failure) || !launch_steps (&run, &failure)
      || !(run.is_collected || collect_buffers (&run, &failure)))
    {
      reply->failure.status = failure->domain == OPCL_ERROR ? failure->code : CL_SUCCESS;
      reply->failure.message = g_strdup (failure->message);
    }
  finish (&run);
  return TRUE;
}

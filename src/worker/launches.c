#include "worker/launches.h"

#include "protocol/channel.h"
#include "worker/capture.h"
#include "worker/guarded-buffer.h"
#include "worker/schedule.h"
#include "worker/simulator.h"
#include "worker/stopwatch.h"

typedef struct
{
  GDBusConnection *channel;
  const WarmProgram *program;
  GVariant *requested; /* the buffers, as the engine lists them */
  GPtrArray *buffers;  /* of GuardedBuffer, in that order */

  GVariantDict reply;
  Stopwatch *stopwatch;
  const char *key;        /* of the program */
  gboolean has_variables; /* as its text shows */
  gboolean is_repeat;     /* the first run is over, and its output is in the reply */
  gboolean is_collected;  /* and so are its buffers */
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

  GVariantIter iter;
  const char *id;
  g_variant_iter_init (&iter, run->requested);
  while (g_variant_iter_next (&iter, "(&s&sb@ay@(uuttt))", NULL, &id, NULL, NULL, NULL))
    {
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

static void
buffer_description_clear (BufferDescription *description)
{
  g_bytes_unref (description->canary);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BufferDescription, buffer_description_clear)

static BufferDescription
read_description (Run *run, gsize place)
{
  BufferDescription description = { run->program->device };
  const char *id;
  ImageDescription *image = &description.image;
  g_autoptr (GVariant) pattern = NULL;
  g_variant_get_child (run->requested, place, "(&s&sb@ay(uuttt))", &description.name, &id, &description.writable,
                       &pattern, &image->format.image_channel_order, &image->format.image_channel_data_type,
                       &image->width, &image->height, &image->depth);
  description.input = g_hash_table_lookup (inputs, id);
  description.canary = g_bytes_new (g_variant_get_data (pattern), g_variant_get_size (pattern));
  return description;
}

/* Frees the buffers that this run cannot use, before any new one takes the device's memory. */
static void
keep_buffers (Run *run)
{
  g_autoptr (GHashTable) earlier = g_steal_pointer (&warm_buffers);
  warm_buffers = new_table (guarded_buffer_free);

  for (gsize i = 0; earlier && i < g_variant_n_children (run->requested); i++)
    {
      g_auto (BufferDescription) description = read_description (run, i);
      gpointer key, buffer = g_hash_table_lookup (earlier, description.name);
      if (buffer && guarded_buffer_fits (buffer, &description)
          && g_hash_table_steal_extended (earlier, description.name, &key, NULL))
        g_hash_table_insert (warm_buffers, key, buffer);
    }
}

static void
note_time_since (Run *run, const char *key, gint64 start)
{
  g_variant_dict_insert (&run->reply, key, "d", (double) (g_get_monotonic_time () - start) / 1000);
}

static gboolean
restore_buffers (Run *run, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  guint64 uploaded = 0;
  for (gsize i = 0; i < g_variant_n_children (run->requested); i++)
    {
      g_auto (BufferDescription) description = read_description (run, i);
      GuardedBuffer *buffer = g_hash_table_lookup (warm_buffers, description.name);
      if (buffer == NULL)
        {
          buffer = guarded_buffer_new (&description, error);
          if (buffer == NULL)
            return FALSE;
          g_hash_table_insert (warm_buffers, g_strdup (description.name), buffer);
        }

      if (!guarded_buffer_restore (buffer, &description, &uploaded, error))
        return FALSE;
      g_ptr_array_add (run->buffers, buffer);
    }
  g_variant_dict_insert (&run->reply, "uploaded", "t", uploaded);
  if (!opcl_device_finish (run->program->device, error))
    return FALSE;
  note_time_since (run, "upload-ms", start);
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
  g_variant_dict_insert_value (&run->reply, "output", variant_from_bytes (output));
  g_variant_dict_insert (&run->reply, "output-cut", "b", cut);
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
  g_auto (GVariantBuilder) changed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("au"));
  g_auto (GVariantBuilder) overruns = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ux)"));
  for (guint i = 0; i < run->buffers->len; i++)
    {
      const char *name;
      gint64 offset;
      g_autoptr (GBytes) bytes = NULL;
      g_variant_get_child (run->requested, i, "(&s&sb@ay@(uuttt))", &name, NULL, NULL, NULL, NULL);
      if (!guarded_buffer_find_overrun (run->buffers->pdata[i], &offset, error)
          || !guarded_buffer_collect (run->buffers->pdata[i], &bytes, error)
          || (bytes && !channel_send_bytes (run->channel, name, bytes, NULL, error)))
        return FALSE;

      if (offset != 0)
        g_variant_builder_add (&overruns, "(ux)", i, offset);
      if (bytes)
        g_variant_builder_add (&changed, "u", i);
    }
  g_variant_dict_insert_value (&run->reply, "changed", g_variant_builder_end (&changed));
  g_variant_dict_insert_value (&run->reply, "overruns", g_variant_builder_end (&overruns));
  note_time_since (run, "download-ms", start);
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
  gboolean ok = programs_renew (run->key, run->has_variables, error);
  for (guint i = 0; ok && i < steps->len; i++)
    ok = step_find_kernel (steps->pdata[i], error);
  return ok;
}

/* A kernel that wrote outside a buffer in its first run is not given another. */
static gboolean
launch_until_timed (Run *run, GPtrArray *steps, GVariant *loops, GError **error)
{
  while (prepare_kernels (run, steps, error) && schedule_run (steps, loops, run->buffers, &run->reply, error))
    {
      if (!stopwatch_lap (run->stopwatch, &run->reply))
        return TRUE;

      gboolean strayed = FALSE;
      if (!run->is_repeat && !find_any_overrun (run, &strayed, error))
        return FALSE;
      if (strayed)
        return TRUE;
      take_output (run);
      run->is_repeat = TRUE;
      if (run->has_variables && !run->is_collected && !collect_early (run, error))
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
launch_steps (Run *run, GVariant *parameters, GError **error)
{
  g_autoptr (GVariant) descriptions = g_variant_get_child_value (parameters, 2);
  g_autoptr (GVariant) loops = g_variant_get_child_value (parameters, 3);
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func ((GDestroyNotify) step_free);
  for (guint i = 0; i < g_variant_n_children (descriptions); i++)
    {
      g_autoptr (GVariant) description = g_variant_get_child_value (descriptions, i);
      Step *step = step_new (description, i, run->program, run->channel, error);
      if (step == NULL)
        return FALSE;
      g_ptr_array_add (steps, step);
    }

  gboolean partial;
  g_variant_get_child (parameters, 4, "b", &partial);
  if (simulator_is_set_up ())
    simulator_begin_run (run->buffers, partial);
  return launch_until_timed (run, steps, loops, error);
}

/* The kernels let go of the buffers, or a program that is kept warm would keep its last run's memory too. */
static void
finish (Run *run)
{
  opcl_device_finish (run->program->device, NULL);
  for (guint i = 0; run->program->kernels && i < run->program->kernels->len; i++)
    opcl_kernel_flush (run->program->kernels->pdata[i]);

  take_output (run);
  if (simulator_is_set_up ())
    g_variant_dict_insert_value (&run->reply, "simulator", simulator_end_run ());
}

GVariant *
launches_run (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  const char *key;
  g_autoptr (GVariant) requested = g_variant_get_child_value (parameters, 1);
  g_autoptr (GPtrArray) buffers = g_ptr_array_new ();
  g_variant_get_child (parameters, 0, "&s", &key);

  g_autoptr (GVariant) rule = g_variant_get_child_value (parameters, 5);
  g_autoptr (Stopwatch) stopwatch = stopwatch_new (rule);
  Run run = { channel, programs_find (key, error), requested, buffers, G_VARIANT_DICT_INIT (NULL), stopwatch, key };
  g_variant_get_child (parameters, 6, "b", &run.has_variables);
  if (run.program == NULL || !keep_inputs (&run, error))
    return NULL;

  /* What the driver printed while it loaded or built is not the kernel's. */
  gboolean cut;
  g_bytes_unref (capture_take (&cut));

  g_autoptr (GError) failure = NULL;
  keep_buffers (&run);
  if (!restore_buffers (&run, &failure) || !launch_steps (&run, parameters, &failure)
      || !(run.is_collected || collect_buffers (&run, &failure)))
    {
      g_variant_dict_insert (&run.reply, "status", "i", failure->domain == OPCL_ERROR ? failure->code : CL_SUCCESS);
      g_variant_dict_insert (&run.reply, "message", "s", failure->message);
    }
  finish (&run);
  return g_variant_new ("(@a{sv})", g_variant_dict_end (&run.reply));
}

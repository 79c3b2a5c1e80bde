#include "worker/schedule.h"

#include "worker/guarded-buffer.h"

/* Bounds the memory that a long loop takes in the driver's queue. */
#define MAX_IN_FLIGHT 1024

typedef struct
{
  OpclEvent *event;
  guint step;
  guint64 pass;
} Launch;

typedef struct
{
  GPtrArray *steps, *buffers;
  GVariantDict *reply;
  GArray *in_flight;
  double *milliseconds; /* of each step, over all passes */
  gint64 clock;
  gint64 last_launch; /* when it was queued */
} Schedule;

typedef struct
{
  guint first, n_steps, cut_after;
  guint64 count;
  const guint *swaps, *resets, *flags;
  gsize n_swaps, n_resets, n_flags;
} Loop;

static void
launch_clear (gpointer data)
{
  g_object_unref (((Launch *) data)->event);
}

static void
note_failure (Schedule *self, const Launch *launch, gboolean running)
{
  g_variant_dict_insert (self->reply, "step", "u", launch->step);
  g_variant_dict_insert (self->reply, "pass", "t", launch->pass);
  g_variant_dict_insert (self->reply, "running", "b", running);
  g_variant_dict_insert (self->reply, "waited", "d",
                         (double) (g_get_monotonic_time () - self->last_launch) / G_USEC_PER_SEC);
}

/* Some drivers fail one launch and go on with the queue, so each has to be asked. */
static gboolean
check_launches (Schedule *self, GError **error)
{
  /* The queue keeps its order, so waiting for the last launch is one wake-up for all. */
  if (self->in_flight->len > 1)
    opcl_event_wait (g_array_index (self->in_flight, Launch, self->in_flight->len - 1).event, NULL);

  for (guint i = 0; i < self->in_flight->len; i++)
    if (!opcl_event_wait (g_array_index (self->in_flight, Launch, i).event, error))
      {
        note_failure (self, &g_array_index (self->in_flight, Launch, i), TRUE);
        g_array_set_size (self->in_flight, 0);
        return FALSE;
      }
  return TRUE;
}

static gboolean
wait_for_launches (Schedule *self, GError **error)
{
  if (!check_launches (self, error))
    return FALSE;

  gint64 now = g_get_monotonic_time ();
  for (guint i = 0; i < self->in_flight->len; i++)
    {
      const Launch *launch = &g_array_index (self->in_flight, Launch, i);
      guint64 start, end;

      /* Older rusticl gives no times, and then a share of the host's time is the best that there is. */
      gboolean timed = opcl_event_get_times (launch->event, &start, &end, NULL) && end >= start && end > 1000;
      self->milliseconds[launch->step] +=
          timed ? (double) (end - start) / 1e6 : (double) (now - self->clock) / 1e3 / self->in_flight->len;
    }
  self->clock = now;
  g_array_set_size (self->in_flight, 0);
  return TRUE;
}

static gboolean
launch_steps (Schedule *self, guint first, guint count, guint64 pass, GError **error)
{
  g_assert (first + count <= self->steps->len);
  for (guint step = first; step < first + count; step++)
    {
      Launch launch = { NULL, step, pass };
      self->last_launch = g_get_monotonic_time ();
      if (!step_enqueue (self->steps->pdata[step], pass, self->buffers, &launch.event, error))
        {
          note_failure (self, &launch, FALSE);
          return FALSE;
        }
      if (launch.event)
        g_array_append_val (self->in_flight, launch);
      if (self->in_flight->len == MAX_IN_FLIGHT && !wait_for_launches (self, error))
        return FALSE;
    }
  return TRUE;
}

static GuardedBuffer *
get_buffer (Schedule *self, guint place)
{
  g_assert (place < self->buffers->len);
  return self->buffers->pdata[place];
}

static gboolean
run_pass (Schedule *self, const Loop *loop, guint64 pass, gboolean *settled, GError **error)
{
  for (gsize i = 0; i < loop->n_resets; i++)
    if (!guarded_buffer_reset (get_buffer (self, loop->resets[i]), error))
      return FALSE;

  if (loop->cut_after > 0 && pass == loop->count - 1)
    return launch_steps (self, loop->first, loop->cut_after, pass, error);
  if (!launch_steps (self, loop->first, loop->n_steps, pass, error))
    return FALSE;

  for (gsize i = 0; i + 1 < loop->n_swaps; i += 2)
    guarded_buffer_swap (get_buffer (self, loop->swaps[i]), get_buffer (self, loop->swaps[i + 1]));

  *settled = loop->n_flags > 0;
  for (gsize i = 0; *settled && i < loop->n_flags; i++)
    if (!guarded_buffer_check_zeros (get_buffer (self, loop->flags[i]), settled, error))
      return FALSE;
  return TRUE;
}

static gboolean
run_loop (Schedule *self, GVariant *description, guint *next_step, GVariantBuilder *outcomes, GError **error)
{
  Loop loop;
  g_autoptr (GVariant) swaps = NULL;
  g_autoptr (GVariant) resets = NULL;
  g_autoptr (GVariant) flags = NULL;
  g_variant_get (description, "(uuut@au@au@au)", &loop.first, &loop.n_steps, &loop.cut_after, &loop.count, &swaps,
                 &resets, &flags);
  loop.swaps = g_variant_get_fixed_array (swaps, &loop.n_swaps, sizeof (guint));
  loop.resets = g_variant_get_fixed_array (resets, &loop.n_resets, sizeof (guint));
  loop.flags = g_variant_get_fixed_array (flags, &loop.n_flags, sizeof (guint));

  if (!launch_steps (self, *next_step, loop.first - *next_step, 0, error))
    return FALSE;
  *next_step = loop.first + loop.n_steps;

  gboolean settled = FALSE;
  guint64 pass = 0;
  for (; pass < loop.count && !settled; pass++)
    if (!run_pass (self, &loop, pass, &settled, error))
      return FALSE;
  g_variant_builder_add (outcomes, "(tb)", pass, settled);
  return TRUE;
}

static gboolean
launch_all (Schedule *self, GVariant *loops, GVariantBuilder *outcomes, GError **error)
{
  guint next_step = 0;
  for (gsize i = 0; i < g_variant_n_children (loops); i++)
    {
      g_autoptr (GVariant) loop = g_variant_get_child_value (loops, i);
      if (!run_loop (self, loop, &next_step, outcomes, error))
        return FALSE;
    }
  return launch_steps (self, next_step, self->steps->len - next_step, 0, error);
}

gboolean
schedule_run (GPtrArray *steps, GVariant *loops, GPtrArray *buffers, GVariantDict *reply, GError **error)
{
  g_autoptr (GArray) in_flight = g_array_new (FALSE, FALSE, sizeof (Launch));
  g_array_set_clear_func (in_flight, launch_clear);
  g_autofree double *milliseconds = g_new0 (double, steps->len);
  Schedule self = { steps, buffers, reply, in_flight, milliseconds, g_get_monotonic_time () };

  /* A launch that fails can make later calls fail too, so its error comes first. */
  g_autoptr (GError) refusal = NULL;
  g_auto (GVariantBuilder) outcomes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(tb)"));
  launch_all (&self, loops, &outcomes, &refusal);
  if (!wait_for_launches (&self, error))
    return FALSE;
  if (refusal)
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }

  g_variant_dict_insert_value (reply, "passes", g_variant_builder_end (&outcomes));
  g_variant_dict_insert_value (
      reply, "ms", g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, milliseconds, steps->len, sizeof (double)));
  return TRUE;
}

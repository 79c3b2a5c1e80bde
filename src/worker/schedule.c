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
  RunReply *reply;
  GArray *in_flight;
  gint64 clock;
  gint64 last_launch; /* when it was queued */
  guint64 n_launches;
} Schedule;

static void
launch_clear (gpointer data)
{
  g_object_unref (((Launch *) data)->event);
}

static void
note_failure (Schedule *self, const Launch *launch, gboolean running)
{
  self->reply->failure =
      (RunFailure){ .step = launch->step,
                    .pass = launch->pass,
                    .running = running,
                    .waited = (double) (g_get_monotonic_time () - self->last_launch) / G_USEC_PER_SEC };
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
      self->reply->ms.items[launch->step] +=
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
      if (!step_enqueue (self->steps->pdata[step], &(Moment){ pass, self->n_launches++ }, self->buffers, &launch.event,
                         error))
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
run_pass (Schedule *self, const RunLoop *loop, guint64 pass, gboolean *settled, GError **error)
{
  for (gsize i = 0; i < loop->resets.len; i++)
    if (!guarded_buffer_reset (get_buffer (self, loop->resets.items[i]), error))
      return FALSE;

  if (loop->cut_after > 0 && pass == loop->count - 1)
    return launch_steps (self, loop->first_step, loop->cut_after, pass, error);
  if (!launch_steps (self, loop->first_step, loop->n_steps, pass, error))
    return FALSE;

  for (gsize i = 0; i + 1 < loop->swaps.len; i += 2)
    guarded_buffer_swap (get_buffer (self, loop->swaps.items[i]), get_buffer (self, loop->swaps.items[i + 1]));

  *settled = loop->flags.len > 0;
  for (gsize i = 0; *settled && i < loop->flags.len; i++)
    if (!guarded_buffer_check_zeros (get_buffer (self, loop->flags.items[i]), settled, error))
      return FALSE;
  return TRUE;
}

static gboolean
launch_all (Schedule *self, const RunRequest *request, GError **error)
{
  guint next_step = 0;
  for (guint i = 0; i < request->loops.len; i++)
    {
      const RunLoop *loop = &request->loops.items[i];
      if (!launch_steps (self, next_step, loop->first_step - next_step, 0, error))
        return FALSE;
      next_step = loop->first_step + loop->n_steps;

      for (LoopPasses *done = LIST_ADD (self->reply->passes); done->count < loop->count && !done->settled;
           done->count++)
        if (!run_pass (self, loop, done->count, &done->settled, error))
          return FALSE;
    }
  return launch_steps (self, next_step, self->steps->len - next_step, 0, error);
}

gboolean
schedule_run (const RunRequest *request, GPtrArray *steps, GPtrArray *buffers, RunReply *reply, GError **error)
{
  g_autoptr (GArray) in_flight = g_array_new (FALSE, FALSE, sizeof (Launch));
  g_array_set_clear_func (in_flight, launch_clear);

  /* Each repeat starts afresh. */
  reply->passes.len = reply->ms.len = 0;
  while (reply->ms.len < steps->len)
    LIST_ADD (reply->ms);

  /* A launch that fails can make later calls fail too, so its error comes first. */
  g_autoptr (GError) refusal = NULL;
  Schedule self = { steps, buffers, reply, in_flight, g_get_monotonic_time () };
  launch_all (&self, request, &refusal);
  if (!wait_for_launches (&self, error))
    return FALSE;
  if (refusal)
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  return TRUE;
}

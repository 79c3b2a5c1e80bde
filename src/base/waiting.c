#include "base/waiting.h"

#include <glib/gi18n.h>

#define STOP_LATENCY (20 * G_TIME_SPAN_MILLISECOND)

gboolean
fail_as_stopped (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Stopped."));
  return FALSE;
}

gboolean
wait_or_stop (GCond *condition, GMutex *lock, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);
  g_cond_wait_until (condition, lock, g_get_monotonic_time () + STOP_LATENCY);
  return TRUE;
}

struct Deadline
{
  gint64 end;
  GCancellable *stop, *cancellable;
  GThread *timer;
};

static gpointer
wait_for_deadline (gpointer data)
{
  Deadline *self = data;
  GPollFD fds[2];
  guint count = g_cancellable_make_pollfd (self->cancellable, fds);

  count += g_cancellable_make_pollfd (self->stop, &fds[count]);
  for (gint64 left; !g_cancellable_is_cancelled (self->cancellable) && !g_cancellable_is_cancelled (self->stop)
                    && (left = self->end - g_get_monotonic_time ()) > 0;)
    g_poll (fds, count, (int) MIN (left / 1000 + 1, G_MAXINT));
  g_cancellable_release_fd (self->stop);
  g_cancellable_release_fd (self->cancellable);
  g_cancellable_cancel (self->cancellable);
  return NULL;
}

Deadline *
deadline_new (double seconds, GCancellable *stop)
{
  Deadline *self = g_new (Deadline, 1);
  *self = (Deadline){ g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC), stop ? g_object_ref (stop) : NULL,
                      g_cancellable_new () };
  self->timer = g_thread_new ("deadline", wait_for_deadline, self);
  return self;
}

GCancellable *
deadline_get_cancellable (Deadline *self)
{
  return self->cancellable;
}

void
deadline_free (Deadline *self)
{
  g_cancellable_cancel (self->cancellable);
  g_thread_join (self->timer);
  g_clear_object (&self->stop);
  g_object_unref (self->cancellable);
  g_free (self);
}

#include "engine/run/progress-poller.h"

#include <glib/gi18n.h>

#define INTERVAL (250 * G_TIME_SPAN_MILLISECOND)

struct ProgressPoller
{
  Helper *worker;
  const Request *request;
  GThread *thread;
  GAsyncQueue *ending; /* gets one item, at the end */
  GCancellable *cancellable;
};

static void
tell (const ProgressPoller *self, GVariant *account, guint seconds)
{
  g_autoptr (GVariant) reports = account ? g_variant_lookup_value (account, "reports", G_VARIANT_TYPE_ARRAY) : NULL;
  g_autofree char *sentence = reports && g_variant_n_children (reports) > 0
                                  ? g_strdup_printf (_ ("Simulating for %u s, with something to report…"), seconds)
                                  : g_strdup_printf (_ ("Simulating for %u s, with nothing found so far…"), seconds);
  self->request->progress.func (sentence, self->request->progress.data);
}

static gpointer
poll_until_ended (gpointer data)
{
  ProgressPoller *self = data;
  GVariant *account = NULL;
  gint64 start = g_get_monotonic_time ();
  while (g_async_queue_timeout_pop (self->ending, INTERVAL) == NULL)
    {
      g_autoptr (SimulatorReply) reply = helper_ask (self->worker, &call_peek, NULL, 0, self->cancellable, NULL);
      if (reply)
        {
          g_clear_pointer (&account, g_variant_unref);
          account = g_steal_pointer (&reply->log);
        }
      if (self->request->progress.func)
        tell (self, account, (guint) ((g_get_monotonic_time () - start) / G_USEC_PER_SEC));
    }
  return account;
}

ProgressPoller *
progress_poller_start (Helper *worker, const Request *request)
{
  ProgressPoller *self = g_new (ProgressPoller, 1);
  *self = (ProgressPoller){ worker, request, NULL, g_async_queue_new (), g_cancellable_new () };
  self->thread = g_thread_new ("progress", poll_until_ended, self);
  return self;
}

GVariant *
progress_poller_end (ProgressPoller *self)
{
  g_async_queue_push (self->ending, self);
  g_cancellable_cancel (self->cancellable);
  GVariant *account = g_thread_join (self->thread);
  g_async_queue_unref (self->ending);
  g_object_unref (self->cancellable);
  g_free (self);
  return account;
}

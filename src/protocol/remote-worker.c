#include "protocol/remote-worker.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"

#define END_SECONDS 5

typedef struct
{
  guint number;
  char *id;
  gboolean is_temporary;
} SentParcel;

struct _RemoteWorker
{
  Helper parent_instance;

  Link *link;
  guint number;
  char *prefix, *death_notice;
  int dismissed, crashed, awaited;

  GMutex lock;
  GArray *parcels; /* for the next job */
  char *last_words;
};

G_DEFINE_FINAL_TYPE (RemoteWorker, remote_worker, OPCL_TYPE_HELPER)

static gboolean
send_bytes (Helper *helper, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  SentParcel parcel;
  parcel.number = link_send_parcel (self->link, bytes, &parcel.is_temporary, cancellable, error);
  if (parcel.number == 0)
    return FALSE;

  parcel.id = g_strdup (id);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_array_append_val (self->parcels, parcel);
  return TRUE;
}

static Inbox *
get_inbox (RemoteWorker *self)
{
  return channel_get_inbox (link_get_channel (self->link));
}

static void
expect_bytes (Helper *helper, const char *id, gsize max_size)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  g_autofree char *long_id = g_strconcat (self->prefix, id, NULL);
  inbox_expect (get_inbox (self), long_id, max_size);
}

static GBytes *
take_bytes (Helper *helper, const char *id, GError **error)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  g_autofree char *long_id = g_strconcat (self->prefix, id, NULL);
  return inbox_take (get_inbox (self), long_id, error);
}

/* A job takes the parcels that were sent for it. Those that stay with the relay afterwards are added to @kept. */
static void
add_parcels (RemoteWorker *self, RelayRequest *request, GArray *kept)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  for (guint i = 0; i < self->parcels->len; i++)
    {
      const SentParcel *parcel = &g_array_index (self->parcels, SentParcel, i);
      *LIST_ADD (request->deliver) = (ParcelDelivery){ parcel->number, g_strdup (parcel->id) };
      if (parcel->is_temporary)
        *LIST_ADD (request->forget) = parcel->number;
      else
        g_array_append_val (kept, parcel->number);
    }
  g_array_set_size (self->parcels, 0);
}

static void
take_failure (RemoteWorker *self, RelayOutcome outcome, const char *message, GError **error)
{
  if (outcome == RELAY_CRASHED || outcome == RELAY_KILLED)
    g_atomic_int_set (&self->crashed, TRUE);

  if (g_atomic_int_get (&self->dismissed) || outcome == RELAY_STOPPED)
    fail_as_stopped (error);
  else if (outcome > RELAY_KILLED)
    refuse (error, _ ("The other machine's answer makes no sense. Install the same version of OPCL Studio on both."));
  else
    g_set_error_literal (error, FAULT,
                         outcome == RELAY_CRASHED     ? FAULT_CRASH
                         : outcome == RELAY_KILLED    ? FAULT_KILLED
                         : outcome == RELAY_TIMED_OUT ? FAULT_TIMEOUT
                                                      : FAULT_REQUEST,
                         message);
}

static GVariant *
call (Helper *helper, const char *name, GVariant *packed, gboolean is_job, double timeout, GCancellable *cancellable,
      GError **error)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  g_autoptr (RelayRequest) request = message_new (RelayRequest);
  *request = (RelayRequest){ self->number, g_strdup (name), g_variant_ref (packed), is_job, timeout };
  link_take_discarded (self->link, request);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint));
  if (is_job)
    {
      inbox_drop (get_inbox (self), self->prefix);
      add_parcels (self, request, kept);
    }

  g_autoptr (RelayReply) answer = link_ask (self->link, &call_forward, request, 0, cancellable, error);
  if (is_job)
    inbox_stop_expecting (get_inbox (self), self->prefix);

  /* A call that was cancelled beforehand is never sent, and forgetting twice does no harm. */
  for (guint i = 0; answer == NULL && i < request->forget.len; i++)
    link_discard_parcel (self->link, request->forget.items[i]);
  if (answer == NULL)
    return NULL;

  g_mutex_lock (&self->lock);
  if (is_job || answer->outcome != RELAY_DONE)
    {
      g_free (self->last_words);
      self->last_words = g_strdup (answer->last_words);
    }
  g_mutex_unlock (&self->lock);
  if (answer->outcome == RELAY_DONE)
    return g_steal_pointer (&answer->reply);

  /* The relay may have had no room for one of them, so the next try sends them again. */
  for (guint i = 0; answer->outcome == RELAY_REFUSED && i < kept->len; i++)
    link_discard_parcel (self->link, g_array_index (kept, guint, i));
  take_failure (self, answer->outcome, answer->message, error);
  return NULL;
}

static gboolean
is_alive (Helper *helper)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  g_autoptr (GBytes) death_notice = inbox_get (get_inbox (self), self->death_notice, NULL);
  return death_notice == NULL && !g_atomic_int_get (&self->dismissed) && !g_atomic_int_get (&self->crashed)
         && !g_dbus_connection_is_closed (channel_get_connection (link_get_channel (self->link)));
}

static char *
get_last_words (Helper *helper)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return g_strdup (self->last_words ? self->last_words : "");
}

static void
dismiss (Helper *helper)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  if (g_atomic_int_compare_and_exchange (&self->dismissed, FALSE, TRUE))
    g_dbus_connection_call (
        channel_get_connection (link_get_channel (self->link)), NULL, CHANNEL_PATH, CHANNEL_INTERFACE, "Call",
        g_variant_new ("(sv)", call_end_worker.name,
                       message_pack (call_end_worker.get_request_type (), &(EndRequest){ self->number })),
        NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
}

static void
wait_for_end (Helper *helper)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (helper);
  if (g_atomic_int_compare_and_exchange (&self->awaited, FALSE, TRUE))
    {
      g_autoptr (EmptyMessage) reply =
          link_ask (self->link, &call_end_worker, &(EndRequest){ self->number }, END_SECONDS, NULL, NULL);
    }
}

static void
remote_worker_finalize (GObject *object)
{
  RemoteWorker *self = OPCL_REMOTE_WORKER (object);
  dismiss (OPCL_HELPER (self));
  inbox_drop (get_inbox (self), self->prefix);
  inbox_stop_expecting (get_inbox (self), self->death_notice);
  inbox_drop (get_inbox (self), self->death_notice);
  for (guint i = 0; i < self->parcels->len; i++)
    if (g_array_index (self->parcels, SentParcel, i).is_temporary)
      link_discard_parcel (self->link, g_array_index (self->parcels, SentParcel, i).number);

  g_array_unref (self->parcels);
  link_unref (self->link);
  g_free (self->prefix);
  g_free (self->death_notice);
  g_free (self->last_words);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (remote_worker_parent_class)->finalize (object);
}

static void
remote_worker_class_init (RemoteWorkerClass *class)
{
  HelperClass *helper = OPCL_HELPER_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = remote_worker_finalize;
  helper->call = call;
  helper->send_bytes = send_bytes;
  helper->expect_bytes = expect_bytes;
  helper->take_bytes = take_bytes;
  helper->is_alive = is_alive;
  helper->get_last_words = get_last_words;
  helper->dismiss = dismiss;
  helper->wait_for_end = wait_for_end;
}

static void
parcel_clear (gpointer parcel)
{
  g_free (((SentParcel *) parcel)->id);
}

static void
remote_worker_init (RemoteWorker *self)
{
  g_mutex_init (&self->lock);
  self->parcels = g_array_new (FALSE, FALSE, sizeof (SentParcel));
  g_array_set_clear_func (self->parcels, parcel_clear);
}

Helper *
remote_worker_new (Link *link, GError **error)
{
  if (!link_check (link, error))
    return NULL;

  RemoteWorker *self = g_object_new (OPCL_TYPE_REMOTE_WORKER, NULL);
  self->link = link_ref (link);
  self->number = link_take_number (link);
  self->prefix = g_strdup_printf (RELAY_PREFIX, self->number);
  self->death_notice = g_strdup_printf (RELAY_DEATH_NOTICE, self->number);
  inbox_expect (get_inbox (self), self->death_notice, 0);
  return OPCL_HELPER (self);
}

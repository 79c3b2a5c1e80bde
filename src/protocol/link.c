#include "protocol/link.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/storage.h"

#define DEFAULT_PATIENCE 60.0
#define MAX_PATIENCE 86400.0

typedef struct
{
  StoragePlace place;
  guint number;
} Parcel;

struct Link
{
  Child *relay;
  char *name;
  GThread *watcher;
  GFunc lost;
  gpointer data;
  guint last_number;

  GMutex lock;
  char *loss; /* the message, once there is no connection */
  gboolean ended;
  GArray *kept;      /* of the Parcels that the relay keeps */
  GArray *discarded; /* of numbers */
};

double
link_read_patience (const char *text)
{
  double seconds = text ? g_ascii_strtod (text, NULL) : 0;
  return seconds > 0 ? CLAMP (seconds, 1, MAX_PATIENCE) : DEFAULT_PATIENCE;
}

double
link_get_patience (void)
{
  return link_read_patience (g_getenv ("OPCL_LINK_TIMEOUT"));
}

/* The first cause that is given stands. */
static void
note_loss (Link *self, const char *cause)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->loss == NULL)
    self->loss =
        g_strdup_printf (_ ("The connection to %s was lost (%s). The next run connects again."), self->name, cause);
}

/* For a launcher that has ended. */
static void
note_end (Link *self)
{
  g_autofree char *words = helper_get_last_words (OPCL_HELPER (self->relay));
  g_autofree char *how = child_describe_end (self->relay);
  note_loss (self, *words ? words : how);
}

static gpointer
watch (gpointer data)
{
  Link *self = data;
  Channel *channel = link_get_channel (self);
  double patience = link_get_patience ();

  while (!child_wait_for_hang_up (self->relay, patience / CHANNEL_BEATS_IN_PATIENCE)
         && !g_dbus_connection_is_closed (channel_get_connection (channel)))
    if (!channel_beat (channel, patience))
      {
        g_autofree char *cause = g_strdup_printf (_ ("no answer within %g s"), patience);
        note_loss (self, cause);
        child_terminate (self->relay);
        break;
      }

  helper_end (OPCL_HELPER (self->relay));
  note_end (self);

  g_mutex_lock (&self->lock);
  gboolean ended = self->ended;
  g_mutex_unlock (&self->lock);
  if (!ended)
    self->lost (self, self->data);
  return NULL;
}

Link *
link_new (Child *relay, const char *name, GFunc lost, gpointer data)
{
  Link *self = g_atomic_rc_box_new0 (Link);
  *self = (Link){ g_object_ref (relay), g_strdup (name), .lost = lost, .data = data };
  g_mutex_init (&self->lock);
  self->kept = g_array_new (FALSE, FALSE, sizeof (Parcel));
  self->discarded = g_array_new (FALSE, FALSE, sizeof (guint));
  child_forget_words (relay);
  self->watcher = g_thread_new ("link", watch, self);
  return self;
}

void
link_end (Link *self)
{
  g_mutex_lock (&self->lock);
  GThread *watcher = g_steal_pointer (&self->watcher);
  self->ended = TRUE;
  if (self->loss == NULL)
    self->loss = g_strdup_printf (_ ("%s is not connected."), self->name);
  g_mutex_unlock (&self->lock);

  helper_end (OPCL_HELPER (self->relay));
  if (watcher)
    g_thread_join (watcher);
}

Link *
link_ref (Link *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
link_clear (gpointer data)
{
  Link *self = data;
  link_end (self);
  g_object_unref (self->relay);
  g_free (self->name);
  g_free (self->loss);
  g_array_unref (self->kept);
  g_array_unref (self->discarded);
  g_mutex_clear (&self->lock);
}

void
link_unref (Link *self)
{
  g_atomic_rc_box_release_full (self, link_clear);
}

gboolean
link_check (Link *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->loss)
    g_set_error_literal (error, FAULT, FAULT_LOST, self->loss);
  return self->loss == NULL;
}

Channel *
link_get_channel (Link *self)
{
  return child_get_channel (self->relay);
}

gpointer
link_ask (Link *self, const HelperCall *call, gconstpointer request, double timeout, GCancellable *cancellable,
          GError **error)
{
  g_autoptr (GError) failure = NULL;
  gpointer reply = helper_ask (OPCL_HELPER (self->relay), call, request, timeout, cancellable, &failure);
  if (reply)
    return reply;

  /* Ctrl+C in a terminal ends the launcher too, so being cancelled comes first. */
  if (g_cancellable_is_cancelled (cancellable) || g_error_matches (failure, FAULT, FAULT_REQUEST)
      || g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  helper_end (OPCL_HELPER (self->relay));
  note_end (self);
  link_check (self, error);
  return NULL;
}

guint
link_take_number (Link *self)
{
  return g_atomic_int_add (&self->last_number, 1) + 1;
}

static guint
find_parcel (Link *self, const StoragePlace *place)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  for (guint i = 0; i < self->kept->len; i++)
    if (memcmp (&g_array_index (self->kept, Parcel, i).place, place, sizeof *place) == 0)
      return g_array_index (self->kept, Parcel, i).number;
  return 0;
}

guint
link_send_parcel (Link *self, GBytes *bytes, gboolean *is_temporary, GCancellable *cancellable, GError **error)
{
  Parcel parcel;
  *is_temporary = !storage_find_place (bytes, &parcel.place);
  if (!*is_temporary && (parcel.number = find_parcel (self, &parcel.place)) != 0)
    return parcel.number;

  parcel.number = link_take_number (self);
  g_autofree char *id = g_strdup_printf (RELAY_PREFIX, parcel.number);
  if (!channel_send_bytes (link_get_channel (self), id, bytes, cancellable, error))
    {
      link_discard_parcel (self, parcel.number);
      return 0;
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (!*is_temporary)
    g_array_append_val (self->kept, parcel);
  return parcel.number;
}

void
link_discard_parcel (Link *self, guint number)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_array_append_val (self->discarded, number);
  for (guint i = self->kept->len; i-- > 0;)
    if (g_array_index (self->kept, Parcel, i).number == number)
      g_array_remove_index_fast (self->kept, i);
}

void
link_take_discarded (Link *self, RelayRequest *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  LIST_SET (request->forget, self->discarded->data, self->discarded->len);
  g_array_set_size (self->discarded, 0);

  for (guint i = self->kept->len; i-- > 0;)
    if (!storage_is_held (&g_array_index (self->kept, Parcel, i).place))
      {
        *LIST_ADD (request->forget) = g_array_index (self->kept, Parcel, i).number;
        g_array_remove_index_fast (self->kept, i);
      }
}

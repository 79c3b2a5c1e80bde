#include "protocol/channel.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>

#include "base/storage.h"
#include "base/waiting.h"

/* Bytes travel as the signal Piece, which inbox.h describes. */
#define BYTES_INTERFACE "org.opcl.Bytes"
/* With its header a piece fits in a power of two, and it stays in the cache while it is copied. Few wait to be written,
 * since a call queues behind them. */
#define PIECE_SIZE (252UL << 10)
#define PIECES_IN_FLIGHT 4
#define PIPE_SIZE (1 << 20)

/* The connection owns it, since its filter may run for as long as the connection lives. */
struct Channel
{
  GDBusConnection *connection;
  Inbox *inbox;
  gboolean serving;

  GMutex lock;
  gint64 last_heard;
  guint waiting_pieces;
  GCond piece_left;
};

static void
finalize (Channel *self)
{
  inbox_free (self->inbox);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->piece_left);
  g_free (self);
}

/* Runs on GDBus's own thread, for each message that comes or goes. */
static GDBusMessage *
filter_pieces (GDBusConnection *connection, GDBusMessage *message, gboolean incoming, gpointer data)
{
  Channel *self = data;
  gboolean is_piece = g_strcmp0 (g_dbus_message_get_interface (message), BYTES_INTERFACE) == 0
                      && g_strcmp0 (g_dbus_message_get_signature (message), "sttv") == 0;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (incoming)
    self->last_heard = g_get_monotonic_time ();
  else if (is_piece)
    {
      self->waiting_pieces--;
      g_cond_broadcast (&self->piece_left);
    }

  /* GDBus would answer a call that nobody serves, and the answers would pile up for a peer that does not read them. */
  gboolean is_stray = !self->serving && g_dbus_message_get_message_type (message) == G_DBUS_MESSAGE_TYPE_METHOD_CALL;
  if (!incoming || !(is_piece || is_stray))
    return message;

  if (is_piece)
    inbox_receive (self->inbox, g_dbus_message_get_body (message), g_dbus_message_get_unix_fd_list (message));
  g_object_unref (message);
  return NULL;
}

GIOStream *
channel_stream_new (int input, int output)
{
  g_autoptr (GSocket) socket = input == output ? g_socket_new_from_fd (input, NULL) : NULL;
  if (socket)
    return G_IO_STREAM (g_socket_connection_factory_create_connection (socket));

  fcntl (input, F_SETPIPE_SZ, PIPE_SIZE);
  fcntl (output, F_SETPIPE_SZ, PIPE_SIZE);
  g_autoptr (GInputStream) from = g_unix_input_stream_new (input, TRUE);
  g_autoptr (GOutputStream) to = g_unix_output_stream_new (output, TRUE);

  /* GDBus reads and writes on one thread, which must not be stuck in a write while the peer is too. */
  g_unix_set_fd_nonblocking (output, TRUE, NULL);
  return g_simple_io_stream_new (from, to);
}

/* Holding the stream is all the proof that a peer needs, and the cookie mechanism would write to the home folder. */
static gboolean
allow_anonymous (GDBusAuthObserver *observer, const char *mechanism)
{
  return g_str_equal (mechanism, "ANONYMOUS");
}

Channel *
channel_open (GIOStream *stream, gboolean serving, GCancellable *cancellable, GError **error)
{
  g_autoptr (GDBusAuthObserver) observer = g_dbus_auth_observer_new ();
  g_signal_connect (observer, "allow-mechanism", G_CALLBACK (allow_anonymous), NULL);

  g_autofree char *guid = serving ? g_dbus_generate_guid () : NULL;
  GDBusConnectionFlags flags = G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT;
  if (serving)
    flags = G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_SERVER | G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_ALLOW_ANONYMOUS
            | G_DBUS_CONNECTION_FLAGS_DELAY_MESSAGE_PROCESSING;
  GDBusConnection *connection = g_dbus_connection_new_sync (stream, guid, flags, observer, cancellable, error);
  if (connection == NULL)
    return NULL;

  Channel *self = g_new0 (Channel, 1);
  self->connection = connection;
  g_mutex_init (&self->lock);
  g_cond_init (&self->piece_left);
  self->last_heard = g_get_monotonic_time ();
  self->serving = serving;
  self->inbox = inbox_new ();
  if (serving)
    inbox_accept_all (self->inbox);
  /* A filter's own destroy function would wait for this thread's main context, which may never run again. */
  g_object_set_data_full (G_OBJECT (connection), "channel", self, (GDestroyNotify) finalize);
  g_dbus_connection_add_filter (connection, filter_pieces, self, NULL);
  return self;
}

void
channel_free (Channel *self)
{
  g_object_unref (self->connection);
}

GDBusConnection *
channel_get_connection (Channel *self)
{
  return self->connection;
}

/* On a channel that has closed, sending fails at once. */
static gboolean
wait_for_room (Channel *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->waiting_pieces >= PIECES_IN_FLIGHT && !g_dbus_connection_is_closed (self->connection))
    if (!wait_or_stop (&self->piece_left, &self->lock, cancellable, error))
      return FALSE;
  return !g_cancellable_is_cancelled (cancellable) || fail_as_stopped (error);
}

static GDBusMessage *
make_piece (const char *id, guint64 size, guint64 offset, GVariant *content)
{
  GDBusMessage *message = g_dbus_message_new_signal (CHANNEL_PATH, BYTES_INTERFACE, "Piece");
  g_dbus_message_set_body (message, g_variant_new (INBOX_PIECE_TYPE, id, size, offset, content));
  return message;
}

/* Takes @piece. */
static gboolean
send_piece (Channel *self, GDBusMessage *piece, GError **error)
{
  g_autoptr (GDBusMessage) message = piece;
  g_mutex_lock (&self->lock);
  self->waiting_pieces++;
  g_mutex_unlock (&self->lock);

  return g_dbus_connection_send_message (self->connection, message, G_DBUS_SEND_MESSAGE_FLAGS_NONE, NULL, error);
}

gboolean
channel_send_bytes (Channel *self, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  gsize size = g_bytes_get_size (bytes);
  if (size == 0 || storage_is_zeros (bytes))
    return send_piece (self, make_piece (id, size, 0, g_variant_new_boolean (FALSE)), error);

  gsize start;
  int fd = storage_get_fd (bytes, &start);
  if (fd >= 0 && (g_dbus_connection_get_capabilities (self->connection) & G_DBUS_CAPABILITY_FLAGS_UNIX_FD_PASSING))
    {
      g_autoptr (GUnixFDList) descriptors = g_unix_fd_list_new ();
      if (g_unix_fd_list_append (descriptors, fd, error) < 0)
        return FALSE;
      GDBusMessage *piece = make_piece (id, size, start, g_variant_new_handle (0));
      g_dbus_message_set_unix_fd_list (piece, descriptors);
      return send_piece (self, piece, error);
    }

  for (gsize offset = 0; offset < size; offset += PIECE_SIZE)
    {
      if (!wait_for_room (self, cancellable, error))
        return FALSE;
      g_autoptr (GBytes) part = g_bytes_new_from_bytes (bytes, offset, MIN (PIECE_SIZE, size - offset));
      GVariant *content = g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, part, TRUE);
      if (!send_piece (self, make_piece (id, size, offset, content), error))
        return FALSE;
    }
  return TRUE;
}

Inbox *
channel_get_inbox (Channel *self)
{
  return self->inbox;
}

gboolean
channel_beat (Channel *self, double patience)
{
  g_dbus_connection_emit_signal (self->connection, NULL, CHANNEL_PATH, BYTES_INTERFACE, "Beat", NULL, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return (double) (g_get_monotonic_time () - self->last_heard) < patience * G_TIME_SPAN_SECOND;
}

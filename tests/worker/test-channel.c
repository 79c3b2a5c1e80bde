#include <sys/socket.h>

#include "protocol/channel.h"

static gpointer
serve (gpointer fd)
{
  g_autoptr (GIOStream) stream = channel_stream_new (GPOINTER_TO_INT (fd), GPOINTER_TO_INT (fd));
  Channel *channel = channel_open (stream, TRUE, NULL, NULL);
  g_dbus_connection_start_message_processing (channel_get_connection (channel));
  return channel;
}

static void
test_only_expected_bytes_are_kept (void)
{
  int ends[2];
  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, ends));
  GThread *thread = g_thread_new ("server", serve, GINT_TO_POINTER (ends[0]));
  g_autoptr (GIOStream) stream = channel_stream_new (ends[1], ends[1]);
  g_autoptr (Channel) client = channel_open (stream, FALSE, NULL, NULL);
  g_autoptr (Channel) server = g_thread_join (thread);

  Inbox *inbox = channel_get_inbox (client);
  inbox_expect (inbox, "out", 4);
  inbox_expect (inbox, "small", 3);
  g_autoptr (GBytes) bytes = g_bytes_new_static ("data", 4);
  for (const char *const *id = (const char *const[]){ "out", "small", "stray", NULL }; *id; id++)
    g_assert_true (channel_send_bytes (server, *id, bytes, NULL, NULL));

  /* The reply follows the pieces. */
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_sync (channel_get_connection (client), NULL, CHANNEL_PATH, "org.freedesktop.DBus.Peer",
                                   "Ping", NULL, NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
  g_assert_nonnull (reply);

  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) received = inbox_take (inbox, "out", NULL);
  g_assert_true (g_bytes_equal (received, bytes));
  g_assert_null (inbox_take (inbox, "small", &error));
  g_assert_nonnull (strstr (error->message, "limit of 3"));
  g_auto (GStrv) others = inbox_list (inbox);
  g_assert_null (others[0]);
  g_assert_true (g_dbus_connection_close_sync (channel_get_connection (client), NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/channel/only-expected-bytes-are-kept", test_only_expected_bytes_are_kept);
  return g_test_run ();
}

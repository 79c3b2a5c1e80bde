/* A peer-to-peer D-Bus connection over any byte stream, which also moves bulk data. Any thread may use one. */

#pragma once

#include <gio/gio.h>

#define CHANNEL_PATH "/org/opcl"

/* Takes the descriptors: one socket given twice, or two pipes. */
GIOStream *channel_stream_new (int input, int output);

/* The serving side gets no message until g_dbus_connection_start_message_processing(). */
GDBusConnection *channel_open (GIOStream *stream, gboolean serving, GCancellable *cancellable, GError **error);

/* The other side can take the bytes by the time that it gets any later message. Over a socket, bytes from
 * base/storage.h are not copied. */
gboolean channel_send_bytes (GDBusConnection *channel, const char *id, GBytes *bytes, GCancellable *cancellable,
                             GError **error);
GBytes *channel_take_bytes (GDBusConnection *channel, const char *id, GError **error);

/* A byte array that shares @bytes. */
GVariant *variant_from_bytes (GBytes *bytes);

/* The byte array under @key as valid UTF-8; "" if there is none. */
char *variant_lookup_text (GVariant *dictionary, const char *key);

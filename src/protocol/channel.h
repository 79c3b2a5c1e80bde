/* A peer-to-peer D-Bus connection over any byte stream, which also moves bulk data. Any thread may use one. */

#pragma once

#include "protocol/inbox.h"
#include "protocol/message.h"

/* Every call is one D-Bus method, Call. It takes the call's name and the packed request, and gives the packed reply. */
#define CHANNEL_PATH "/org/opcl"
#define CHANNEL_INTERFACE "org.opcl.Helper"

/* Takes the descriptors: one socket given twice, or any two. */
GIOStream *channel_stream_new (int input, int output);

/* Blocks for the handshake, and keeps its own reference to @stream. The serving side gets no message until
 * g_dbus_connection_start_message_processing(). */
Channel *channel_open (GIOStream *stream, gboolean serving, GCancellable *cancellable, GError **error);
void channel_free (Channel *self);
GDBusConnection *channel_get_connection (Channel *self);

/* The other side can take the bytes by the time that it gets any later message. Over a socket, bytes from
 * base/storage.h are not copied. */
gboolean channel_send_bytes (Channel *self, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error);

/* Where the other side's bytes arrive. That of the serving side accepts all. */
Inbox *channel_get_inbox (Channel *self);

/* Sends a heartbeat, and returns whether anything has come within the last @patience seconds. Call it
 * CHANNEL_BEATS_IN_PATIENCE times in that period. */
#define CHANNEL_BEATS_IN_PATIENCE 6
gboolean channel_beat (Channel *self, double patience);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Channel, channel_free)

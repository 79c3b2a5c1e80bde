/* Waiting that a GCancellable can interrupt. */

#pragma once

#include <gio/gio.h>

/* Sets G_IO_ERROR_CANCELLED with the message "Stopped.", and returns FALSE. */
gboolean fail_as_stopped (GError **error);

/* Like g_cond_wait(), and so may return early; FALSE once @cancellable is cancelled. */
gboolean wait_or_stop (GCond *condition, GMutex *lock, GCancellable *cancellable, GError **error);

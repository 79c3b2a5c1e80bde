/* Waiting that a GCancellable can interrupt. */

#pragma once

#include <gio/gio.h>

/* Sets the error of work that was stopped, and returns FALSE. */
gboolean fail_as_stopped (GError **error);

/* Like g_cond_wait(), and so may return early; FALSE once @cancellable is cancelled. */
gboolean wait_or_stop (GCond *condition, GMutex *lock, GCancellable *cancellable, GError **error);

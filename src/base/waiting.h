/* Waiting that a GCancellable can interrupt. */

#pragma once

#include <gio/gio.h>

/* Sets G_IO_ERROR_CANCELLED with the message "Stopped.", and returns FALSE. */
gboolean fail_as_stopped (GError **error);

/* Like g_cond_wait(), and so may return early; FALSE once @cancellable is cancelled. */
gboolean wait_or_stop (GCond *condition, GMutex *lock, GCancellable *cancellable, GError **error);

/* Cancels work that takes too long. */
typedef struct Deadline Deadline;

/* Its cancellable is cancelled after @seconds, or as soon as @stop is. @stop may be NULL. */
Deadline *deadline_new (double seconds, GCancellable *stop);
GCancellable *deadline_get_cancellable (Deadline *self);
void deadline_free (Deadline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Deadline, deadline_free)

/* Waits for files to be saved. Work goes in rounds: each starts by reading the files, and a save ends it.
 *
 * It uses inotify itself, since GFileMonitor holds events back for 10 to 100 ms. */

#pragma once

#include "engine/run/request.h"

typedef struct Watcher Watcher;

/* Starts the first round. Cancelling @stop ends any wait and any request. */
Watcher *watcher_new (GCancellable *stop, GError **error);
void watcher_free (Watcher *self);

/* Adds a file, which need not exist, to those that this round depends on. */
gboolean watcher_add (Watcher *self, const char *path, GError **error);

/* Whether this round depends on the file. */
gboolean watcher_has (const Watcher *self, const char *path);

/* request_perform(), cut short by a save. */
Result *watcher_perform (Watcher *self, const Request *request, Engine *engine);

/* bounds_check(), which gives way to a save at once. */
Result *watcher_check_bounds (Watcher *self, Result *run, const Request *request, Engine *engine);

/* Whether a save has made this round's result out of date. */
gboolean watcher_is_stale (const Watcher *self);

/* Waits for a save, and starts the next round. FALSE once it is stopped. */
gboolean watcher_wait (Watcher *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Watcher, watcher_free)

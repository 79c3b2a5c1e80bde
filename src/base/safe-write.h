/* Writing a user's file. GLib's g_file_replace_contents() will not do: on a full disk it puts half a file in the old
 * one's place. */

#pragma once

#include <gio/gio.h>

/* Blocks. Links, owner and permissions are kept, and after a failure the file holds what it held. */
gboolean safe_write (const char *path, GBytes *bytes, GError **error);
gboolean safe_write_text (const char *path, const char *text, GError **error);

/* safe_write() on a thread. */
void safe_write_async (GFile *file, GBytes *bytes, GAsyncReadyCallback callback, gpointer data);
gboolean safe_write_finish (GAsyncResult *result, GError **error);

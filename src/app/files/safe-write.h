/* Writing a user's file. */

#pragma once

#include <gio/gio.h>

/* Blocks. Links, owner and permissions are kept, and after a failure the file holds what it held. */
gboolean safe_write (const char *path, GBytes *bytes, GError **error);

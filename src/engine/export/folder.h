/* Writes the files of exported host code, and never replaces one that the user made or edited. */

#pragma once

#include <glib.h>

/* Writes @files, which maps relative paths to GBytes. It first refuses a folder that holds anything but an earlier
 * export, and refuses to replace a file that was edited since, or one of @originals, the paths that were read. */
gboolean folder_write (const char *folder, GHashTable *files, const GPtrArray *originals, GError **error);

/* Writes the files of exported host code, and never replaces one that the user made or edited. */

#pragma once

#include <glib.h>

/* Writes @files, which maps relative paths to GBytes. Before it writes any, it refuses a folder that holds anything
 * but an earlier export, and a file there that no export wrote as it now is. Nor is one of @originals, the paths
 * that were read. */
gboolean folder_write (const char *folder, GHashTable *files, const GPtrArray *originals, GError **error);

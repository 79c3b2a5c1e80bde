/* Lays a build's files out in the worker's private folder, as protocol/layout.h describes. */

#pragma once

#include <glib.h>

/* Replaces the last build's files. @files is a(ayay): absolute paths and contents. A path that ends in a slash is a
 * folder. */
gboolean source_folder_lay_out (GVariant *files, const char *const *folders, gboolean link_real_folders,
                                GError **error);

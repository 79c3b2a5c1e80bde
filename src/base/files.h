/* File operations that GLib lacks. */

#pragma once

#include <glib.h>

/* Removes a folder and all that it holds, without following links. */
void files_remove_tree (const char *path);

/* Files that are compiled into the program. */

#pragma once

#include <gio/gio.h>

/* Any thread may call it. @bundle is the getter of the GResource that has @path. */
GBytes *resources_read (GResource *(*bundle) (void), const char *path);

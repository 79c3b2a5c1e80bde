/* PoCL builds in its cache folder, and offers no device without one. */

#pragma once

#include <glib.h>

/* What keeps PoCL from making or writing its cache folder: that folder or one above it. NULL if nothing does. */
char *pocl_cache_find_obstacle (void);

/* Gives PoCL a temporary cache if its own is read-only or full. Call it before the driver is loaded. */
void pocl_cache_provide (void);

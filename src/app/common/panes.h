/* Panes whose dividers come back where the user left them. */

#pragma once

#include <gtk/gtk.h>

/* Ties the first child's share of @paned to @key, a double. A share, unlike a position, suits any size of window. */
void panes_remember (GtkPaned *paned, GSettings *settings, const char *key);

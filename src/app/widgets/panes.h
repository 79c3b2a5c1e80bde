/* Panes whose dividers come back where the user left them. */

#pragma once

#include <gtk/gtk.h>

/* Ties the first child's share of @paned to @key, a double. A share, unlike a position, suits any size of window. */
void panes_remember (GtkPaned *paned, GSettings *settings, const char *key);

/* Gives the second pane at least @share of a remembered @paned, until the user moves the divider. It is not stored. */
void panes_make_room (GtkPaned *paned, double share);

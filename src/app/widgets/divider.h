/* Makes the divider of a GtkPaned come back where the user left it. */

#pragma once

#include <gtk/gtk.h>

typedef struct Divider Divider;

/* Ties the first child's share of @paned to @key, a double. A share, unlike a position, suits any size of window. The
 * result belongs to @paned. */
Divider *divider_remember (GtkPaned *paned, GSettings *settings, const char *key);

/* Gives the second child at least @share, until the user moves the divider. This is not stored. */
void divider_make_room (Divider *self, double share);

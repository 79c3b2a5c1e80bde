/* Makes the divider of a GtkPaned come back where the user left it. */

#pragma once

#include <gtk/gtk.h>

typedef struct Divider Divider;

/* Ties the first child's share of @paned to a setting, a double: @width_key while its children are side by side, and
 * @height_key while they are stacked. The keys are static. A share, unlike a position, suits any size of window. The
 * result belongs to @paned. */
Divider *divider_remember (GtkPaned *paned, GSettings *settings, const char *width_key, const char *height_key);

/* While it is folded, the second child has its least size. */
void divider_set_folded (Divider *self, gboolean is_folded);

/* Gives the second child at least @share, until the user moves the divider. This is not stored. */
void divider_make_room (Divider *self, double share);

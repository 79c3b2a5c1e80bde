#pragma once

#include <gtk/gtk.h>

/* When a widget is removed while it has the focus, GTK leaves its ancestors pointing to it, and Tab passes them by from
 * then on. This clears those stale pointers in @window whenever its focus moves. */
void focus_clear_stale_children (GtkWindow *window);

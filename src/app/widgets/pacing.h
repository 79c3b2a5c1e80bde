/* Spreads the making of many widgets over frames. An idle source would not do: GTK measures all that is new in the next
 * frame, and that is most of the cost. */

#pragma once

#include <gtk/gtk.h>

/* For a source whose work takes turns with the frames. With any lower priority it would never run while a spinner turns
 * on a machine that draws slowly. */
#define PACING_PRIORITY GDK_PRIORITY_REDRAW

typedef void (*PacedFunc) (GtkWidget *widget, gpointer item);

/* Calls @show in its turn, once @widget is on view. A frame has room for @n_a_frame such items. @free_item may be
 * NULL. */
void pacing_add (GtkWidget *widget, guint n_a_frame, PacedFunc show, gpointer item, GDestroyNotify free_item);

/* Drops what has not been shown. */
void pacing_clear (GtkWidget *widget);

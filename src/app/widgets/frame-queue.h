/* Spreads the making of many widgets over frames. An idle source would not do: GTK measures all that is new in the next
 * frame, and that is most of the cost. */

#pragma once

#include <gtk/gtk.h>

/* For a source whose work takes turns with the frames. With any lower priority it would never run while a spinner turns
 * on a machine that draws slowly. */
#define FRAME_PRIORITY GDK_PRIORITY_REDRAW

/* A zeroed field in the struct of the widget that it serves. It is emptied when that widget is destroyed. */
typedef struct
{
  GQueue items;
  gboolean is_ticking;
} FrameQueue;

typedef void (*FrameQueueFunc) (GtkWidget *widget, gpointer item);

/* Calls @show in order, once @widget is on screen. A frame has room for @n_a_frame such items. @free_item may be NULL.
 */
void frame_queue_add (FrameQueue *self, gpointer widget, guint n_a_frame, FrameQueueFunc show, gpointer item,
                      GDestroyNotify free_item);

/* Drops what has not been shown. */
void frame_queue_clear (FrameQueue *self);

#include "app/widgets/frame-queue.h"

typedef struct
{
  double share; /* of a frame */
  FrameQueueFunc show;
  gpointer item;
  GDestroyNotify free_item;
} Turn;

static void
turn_free (gpointer data)
{
  g_autofree Turn *turn = data;

  if (turn->free_item)
    turn->free_item (turn->item);
}

void
frame_queue_clear (FrameQueue *self)
{
  g_queue_clear_full (&self->items, turn_free);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrameQueue *self = data;

  for (double used = 0; used < 1 && self->items.length > 0;)
    {
      Turn *turn = g_queue_pop_head (&self->items);

      used += turn->share;
      turn->show (widget, turn->item);
      turn_free (turn);
    }
  self->is_ticking = self->items.length > 0;
  return self->is_ticking;
}

void
frame_queue_add (FrameQueue *self, gpointer widget, guint n_a_frame, FrameQueueFunc show, gpointer item,
                 GDestroyNotify free_item)
{
  Turn turn = { 1.0 / n_a_frame, show, item, free_item };

  if (!self->is_ticking)
    gtk_widget_add_tick_callback (widget, on_frame, self, (GDestroyNotify) frame_queue_clear);
  self->is_ticking = TRUE;
  g_queue_push_tail (&self->items, g_memdup2 (&turn, sizeof turn));
}

#include "app/widgets/pacing.h"

#define KEY "paced-items"

typedef struct
{
  double share; /* of a frame */
  PacedFunc show;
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

static void
turns_free (gpointer turns)
{
  g_queue_free_full (turns, turn_free);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer turns)
{
  for (double used = 0; used < 1 && !g_queue_is_empty (turns);)
    {
      Turn *turn = g_queue_pop_head (turns);

      used += turn->share;
      turn->show (widget, turn->item);
      turn_free (turn);
    }
  if (!g_queue_is_empty (turns))
    return G_SOURCE_CONTINUE;
  g_object_set_data (G_OBJECT (widget), KEY, NULL);
  return G_SOURCE_REMOVE;
}

void
pacing_add (GtkWidget *widget, guint n_a_frame, PacedFunc show, gpointer item, GDestroyNotify free_item)
{
  GQueue *turns = g_object_get_data (G_OBJECT (widget), KEY);
  Turn turn = { 1.0 / n_a_frame, show, item, free_item };

  if (turns == NULL)
    {
      turns = g_queue_new ();
      g_object_set_data_full (G_OBJECT (widget), KEY, turns, turns_free);
      gtk_widget_add_tick_callback (widget, on_frame, turns, NULL);
    }
  g_queue_push_tail (turns, g_memdup2 (&turn, sizeof turn));
}

void
pacing_clear (GtkWidget *widget)
{
  GQueue *turns = g_object_get_data (G_OBJECT (widget), KEY);

  if (turns)
    g_queue_clear_full (turns, turn_free);
}

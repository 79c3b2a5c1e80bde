#include "app/editor/live/block-comments.h"

#include "app/editor/syntax.h"

/* Keys can come faster than the highlighter, which says what is a comment, gets its turn. */
static gboolean
is_code_now (const GtkTextIter *place)
{
  GtkTextIter end = *place;

  gtk_text_iter_forward_line (&end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (place)), place, &end);
  return syntax_is_code (place);
}

static gboolean
on_key (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter cursor, before;

  if ((key != GDK_KEY_asterisk && key != GDK_KEY_slash) || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
      || gtk_text_buffer_get_selection_bounds (buffer, &cursor, &before) || !gtk_text_iter_backward_char (&before))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_asterisk && syntax_is_at (&before, "/") && gtk_text_iter_ends_line (&cursor)
      && is_code_now (&before))
    {
      gtk_text_buffer_insert_interactive (buffer, &cursor, "**/", -1, TRUE);
      gtk_text_iter_backward_chars (&cursor, 2);
    }
  else if (key == GDK_KEY_slash && syntax_is_at (&before, "**/") && !is_code_now (&before))
    {
      gtk_text_buffer_delete_interactive (buffer, &before, &cursor, TRUE);
      gtk_text_iter_forward_chars (&cursor, 2);
    }
  else
    return GDK_EVENT_PROPAGATE;

  gtk_text_buffer_place_cursor (buffer, &cursor);
  return GDK_EVENT_STOP;
}

void
block_comments_attach (GtkTextView *view)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), view);
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
}

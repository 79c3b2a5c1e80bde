#include "app/editor/live/aids.h"

#include <glib/gi18n.h>

#include "app/editor/live/block-comments.h"
#include "app/editor/live/card.h"
#include "app/editor/live/completer.h"
#include "app/editor/live/hover.h"
#include "app/editor/marks.h"

/* Reference-counted: the view holds one, and so does a query that is under way. */
typedef struct
{
  GtkWidget *view;
  StudioChecker *checker;
  GtkSourceCompletionProvider *completer;
  GtkWidget *popover;
} TypingHelp;

static void
typing_help_clear (gpointer data)
{
  TypingHelp *self = data;
  g_object_unref (self->checker);
  g_object_unref (self->completer);
}

static void
typing_help_unref (gpointer self, GObject *unused)
{
  g_rc_box_release_full (self, typing_help_clear);
}

static GtkTextIter
get_cursor (gpointer view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return cursor;
}

static void
remove_popover (TypingHelp *self)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
}

static void
show_card (TypingHelp *self, const GtkTextIter *place, const Hover *hover)
{
  GtkWidget *view = self->view;
  GtkWidget *card = card_new (self->checker, place, hover);
  if (card == NULL)
    {
      gtk_widget_error_bell (view);
      return;
    }

  GdkRectangle area;
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (view), place, &area);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (view), GTK_TEXT_WINDOW_WIDGET, area.x, area.y, &area.x,
                                         &area.y);

  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", card, "pointing-to", &area, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (popover), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("About This Place"), -1);
  remove_popover (self);
  self->popover = popover;
  gtk_widget_set_parent (popover, view);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), view);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
on_explained (GObject *unused, GAsyncResult *result, gpointer data)
{
  TypingHelp *self = data;
  g_autoptr (GtkWidget) view = self->view;
  g_autoptr (Hover) hover = question_ask_finish (result);

  if (gtk_widget_get_mapped (view))
    {
      GtkTextIter cursor = get_cursor (view);
      show_card (self, &cursor, hover);
    }
  typing_help_unref (self, NULL);
}

static gboolean
explain (GtkWidget *view, GVariant *arguments, gpointer data)
{
  TypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);

  g_object_ref (view);
  studio_checker_ask_async (self->checker, TOPIC_HOVER, &cursor, NULL, on_explained, g_rc_box_acquire (self));
  return TRUE;
}

static gboolean
fix (GtkWidget *view, GVariant *arguments, gpointer data)
{
  TypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);
  if (!card_apply_only_fix (self->checker, &cursor))
    show_card (self, &cursor, NULL);
  return TRUE;
}

static gboolean
go_to_definition (GtkWidget *view, GVariant *arguments, gpointer data)
{
  TypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);
  studio_checker_go_to_definition (self->checker, &cursor);
  return TRUE;
}

static gboolean
complete (GtkWidget *view, GVariant *arguments, gpointer data)
{
  TypingHelp *self = data;
  /* Nothing but the list itself tells whether Escape has closed it. */
  for (GtkWidget *child = gtk_widget_get_first_child (view); child; child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_has_css_class (child, "completion") && gtk_widget_get_visible (child))
      return studio_completer_take_first (STUDIO_COMPLETER (self->completer));
  return FALSE;
}

static const struct
{
  const char *trigger;
  GtkShortcutFunc callback;
} shortcuts[] = {
  { "F12", go_to_definition },
  { "<Alt>Return", fix },
  { "<Control>k", explain },
  { "Tab", complete },
};

static void
on_pressed (GtkGesture *gesture, int count, double x, double y, TypingHelp *self)
{
  GtkTextView *view = GTK_TEXT_VIEW (self->view);
  GtkTextIter place;
  int buffer_x, buffer_y;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &buffer_x, &buffer_y);
  if (!(gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_CONTROL_MASK)
      || !gtk_text_view_get_iter_at_location (view, &place, buffer_x, buffer_y))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  studio_checker_go_to_definition (self->checker, &place);
}

static void
on_mark_activated (TypingHelp *self, const GtkTextIter *place)
{
  g_autoptr (GPtrArray) diagnostics = studio_checker_list_diagnostics (self->checker, place);
  if (diagnostics->len > 0)
    show_card (self, place, NULL);
}

static void
add_controllers (TypingHelp *self)
{
  /* Both come before the view's own, which would take the click and Tab. */
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].trigger),
                                                          gtk_callback_action_new (shortcuts[i].callback, self, NULL)));
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (self->view, keys);
  gtk_widget_add_controller (self->view, click);
}

void
aids_attach (StudioChecker *checker, GtkSourceView *view)
{
  g_autoptr (GtkSourceHoverProvider) hover = studio_hover_new (checker);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  marks_set_up (view);
  if (studio_document_is_stand_in (STUDIO_DOCUMENT (buffer)))
    return;

  TypingHelp *self = g_rc_box_new (TypingHelp);
  *self = (TypingHelp){ GTK_WIDGET (view), g_object_ref (checker), studio_completer_new (checker) };
  g_object_weak_ref (G_OBJECT (view), typing_help_unref, self);
  g_object_set (gtk_source_view_get_completion (view), "show-icons", FALSE, "page-size", 8, NULL);
  gtk_source_completion_add_provider (gtk_source_view_get_completion (view), self->completer);
  gtk_source_hover_add_provider (gtk_source_view_get_hover (view), hover);
  add_controllers (self);
  block_comments_attach (GTK_TEXT_VIEW (view));
  g_signal_connect_swapped (view, "line-mark-activated", G_CALLBACK (on_mark_activated), self);
  g_signal_connect_swapped (view, "unmap", G_CALLBACK (remove_popover), self);
  /* Else GTK may measure new lines only while it paints, and then leaves the scrollbar out of that frame. */
  g_signal_connect_object (buffer, "changed", G_CALLBACK (gtk_widget_queue_resize), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "cursor-moved", G_CALLBACK (gtk_widget_queue_resize), view, G_CONNECT_SWAPPED);
  studio_checker_watch (checker, STUDIO_DOCUMENT (buffer));
}

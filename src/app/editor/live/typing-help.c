#include "app/editor/live/typing-help.h"

#include <glib/gi18n.h>

#include "app/editor/live/block-comments.h"
#include "app/editor/live/completer.h"
#include "app/editor/live/hover-card.h"
#include "app/editor/marks.h"

G_DECLARE_FINAL_TYPE (StudioTypingHelp, studio_typing_help, STUDIO, TYPING_HELP, GObject)

/* The view owns it, as its hover provider. */
struct _StudioTypingHelp
{
  GObject parent_instance;

  GtkWidget *view;
  StudioLinter *linter;
  GtkSourceCompletionProvider *completer;
  GtkWidget *popover;
};

typedef struct
{
  GtkSourceHoverContext *context;
  GtkSourceHoverDisplay *display;
} HoverTarget;

static void
hover_target_free (gpointer data)
{
  g_autofree HoverTarget *self = data;
  g_object_unref (self->context);
  g_object_unref (self->display);
}

static void
on_hover_answered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (Hover) hover = query_finish (result);
  StudioTypingHelp *self = g_task_get_source_object (task);
  const HoverTarget *target = g_task_get_task_data (task);
  GtkTextIter place;

  if (g_task_return_error_if_cancelled (task))
    return;

  gboolean has_place = gtk_source_hover_context_get_iter (target->context, &place);
  GtkWidget *card = has_place ? hover_card_new (self->linter, &place, hover) : NULL;
  if (card == NULL)
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "Nothing to show");
      return;
    }
  gtk_source_hover_display_append (target->display, card);
  g_task_return_boolean (task, TRUE);
}

static void
populate_async (GtkSourceHoverProvider *provider, GtkSourceHoverContext *context, GtkSourceHoverDisplay *display,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (provider, cancellable, callback, data);
  HoverTarget target = { g_object_ref (context), g_object_ref (display) };
  GtkTextIter place;

  g_task_set_task_data (task, g_memdup2 (&target, sizeof target), hover_target_free);
  gtk_source_hover_context_get_iter (context, &place);
  studio_linter_ask_async (STUDIO_TYPING_HELP (provider)->linter, QUERY_HOVER, &place, cancellable, on_hover_answered,
                           task);
}

static gboolean
populate_finish (GtkSourceHoverProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
provider_init (GtkSourceHoverProviderInterface *interface)
{
  interface->populate_async = populate_async;
  interface->populate_finish = populate_finish;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (StudioTypingHelp, studio_typing_help, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_HOVER_PROVIDER, provider_init))

static void
studio_typing_help_finalize (GObject *object)
{
  g_object_unref (STUDIO_TYPING_HELP (object)->linter);
  g_object_unref (STUDIO_TYPING_HELP (object)->completer);
  G_OBJECT_CLASS (studio_typing_help_parent_class)->finalize (object);
}

static void
studio_typing_help_class_init (StudioTypingHelpClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_typing_help_finalize;
}

static void
studio_typing_help_init (StudioTypingHelp *self)
{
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
remove_popover (StudioTypingHelp *self)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
}

static void
show_card (StudioTypingHelp *self, const GtkTextIter *place, const Hover *hover)
{
  GtkWidget *view = self->view;
  GtkWidget *card = hover_card_new (self->linter, place, hover);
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
  g_autoptr (StudioTypingHelp) self = data;
  g_autoptr (GtkWidget) view = self->view;
  g_autoptr (Hover) hover = query_finish (result);

  if (gtk_widget_get_mapped (view))
    {
      GtkTextIter cursor = get_cursor (view);
      show_card (self, &cursor, hover);
    }
}

static gboolean
explain (GtkWidget *view, GVariant *arguments, gpointer data)
{
  StudioTypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);

  g_object_ref (view);
  studio_linter_ask_async (self->linter, QUERY_HOVER, &cursor, NULL, on_explained, g_object_ref (self));
  return TRUE;
}

static gboolean
fix (GtkWidget *view, GVariant *arguments, gpointer data)
{
  StudioTypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);
  if (!hover_card_apply_only_fix (self->linter, &cursor))
    show_card (self, &cursor, NULL);
  return TRUE;
}

static gboolean
go_to_definition (GtkWidget *view, GVariant *arguments, gpointer data)
{
  StudioTypingHelp *self = data;
  GtkTextIter cursor = get_cursor (view);
  studio_linter_go_to_definition (self->linter, &cursor);
  return TRUE;
}

static gboolean
complete (GtkWidget *view, GVariant *arguments, gpointer data)
{
  StudioTypingHelp *self = data;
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
on_pressed (GtkGesture *gesture, int count, double x, double y, StudioTypingHelp *self)
{
  GtkTextView *view = GTK_TEXT_VIEW (self->view);
  GtkTextIter place;
  int buffer_x, buffer_y;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &buffer_x, &buffer_y);
  if (!(gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_CONTROL_MASK)
      || !gtk_text_view_get_iter_at_location (view, &place, buffer_x, buffer_y))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  studio_linter_go_to_definition (self->linter, &place);
}

static void
on_mark_activated (StudioTypingHelp *self, const GtkTextIter *place)
{
  g_autoptr (GPtrArray) diagnostics = studio_linter_list_diagnostics (self->linter, place);
  if (diagnostics->len > 0)
    show_card (self, place, NULL);
}

static void
add_controllers (StudioTypingHelp *self)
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
typing_help_attach (StudioLinter *linter, GtkSourceView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  marks_set_up (view);
  if (STUDIO_DOCUMENT (buffer)->is_placeholder)
    return;

  g_autoptr (StudioTypingHelp) self = g_object_new (studio_typing_help_get_type (), NULL);
  self->view = GTK_WIDGET (view);
  self->linter = g_object_ref (linter);
  self->completer = studio_completer_new (linter);
  g_object_set (gtk_source_view_get_completion (view), "show-icons", FALSE, "page-size", 8, NULL);
  gtk_source_completion_add_provider (gtk_source_view_get_completion (view), self->completer);
  gtk_source_hover_add_provider (gtk_source_view_get_hover (view), GTK_SOURCE_HOVER_PROVIDER (self));
  add_controllers (self);
  block_comments_attach (GTK_TEXT_VIEW (view));
  g_signal_connect_swapped (view, "line-mark-activated", G_CALLBACK (on_mark_activated), self);
  g_signal_connect_object (view, "unmap", G_CALLBACK (remove_popover), self, G_CONNECT_SWAPPED);
  /* Else GTK may measure new lines only while it paints, and then leaves the scrollbar out of that frame. */
  g_signal_connect_object (buffer, "changed", G_CALLBACK (gtk_widget_queue_resize), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "cursor-moved", G_CALLBACK (gtk_widget_queue_resize), view, G_CONNECT_SWAPPED);
  studio_linter_watch (linter, STUDIO_DOCUMENT (buffer));
}

#include "app/editor/find-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"

struct _StudioFindBar
{
  AdwBin parent_instance;

  GtkSourceSearchSettings *settings;
  GtkEditable *pattern, *replacement;
  GtkWidget *replace_buttons;
  GtkLabel *count, *problem;

  GtkTextView *view;              /* weak */
  GtkSourceSearchContext *search; /* only while the bar shows, since it reads the text again after each edit */
  GCancellable *moving;
};

G_DEFINE_FINAL_TYPE (StudioFindBar, studio_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *
get_buffer (StudioFindBar *self)
{
  return gtk_text_view_get_buffer (self->view);
}

static void
update_count (StudioFindBar *self)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);

  g_autoptr (GError) error = gtk_source_search_context_get_regex_error (self->search);
  int count = gtk_source_search_context_get_occurrences_count (self->search);
  int position = gtk_source_search_context_get_occurrence_position (self->search, &start, &end);
  g_autofree char *text = NULL;

  if (error || count < 0 || gtk_source_search_settings_get_search_text (self->settings) == NULL)
    text = g_strdup ("");
  else if (count == 0)
    text = g_strdup (_ ("No matches"));
  else if (position > 0)
    text = g_strdup_printf (_ ("%d of %d"), position, count);
  else
    text = g_strdup_printf (ngettext ("%d match", "%d matches", count), count);
  gtk_label_set_text (self->count, text);
  label_show_error (self->problem, error);
}

static void
cancel_move (StudioFindBar *self)
{
  g_cancellable_cancel (self->moving);
  g_clear_object (&self->moving);
}

static void
end_search (StudioFindBar *self)
{
  cancel_move (self);
  if (self->search == NULL)
    return;

  GtkSourceBuffer *buffer = gtk_source_search_context_get_buffer (self->search);
  if (buffer)
    g_signal_handlers_disconnect_by_data (buffer, self);
  g_signal_handlers_disconnect_by_data (self->search, self);
  gtk_source_search_context_set_highlight (self->search, FALSE);
  g_clear_object (&self->search);
}

static void
begin_search (StudioFindBar *self)
{
  if (self->search)
    return;
  self->search = gtk_source_search_context_new (GTK_SOURCE_BUFFER (get_buffer (self)), self->settings);
  g_signal_connect_swapped (self->search, "notify", G_CALLBACK (update_count), self);
  g_signal_connect_swapped (get_buffer (self), "cursor-moved", G_CALLBACK (update_count), self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  update_count (self);
}

static void
select_match (StudioFindBar *self, const GtkTextIter *start, const GtkTextIter *end)
{
  gtk_text_buffer_select_range (get_buffer (self), start, end);
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (get_buffer (self)), 0.2, FALSE, 0, 0);
  update_count (self);
}

/* A move is cancelled before the bar goes, so one that succeeds may use it. */
static void
on_found_forward (GObject *search, GAsyncResult *result, gpointer self)
{
  GtkTextIter start, end;
  if (gtk_source_search_context_forward_finish (GTK_SOURCE_SEARCH_CONTEXT (search), result, &start, &end, NULL, NULL))
    select_match (self, &start, &end);
}

static void
on_found_backward (GObject *search, GAsyncResult *result, gpointer self)
{
  GtkTextIter start, end;
  if (gtk_source_search_context_backward_finish (GTK_SOURCE_SEARCH_CONTEXT (search), result, &start, &end, NULL, NULL))
    select_match (self, &start, &end);
}

typedef enum
{
  MOVE_NEAREST,
  MOVE_NEXT,
  MOVE_PREVIOUS,
} Move;

static void
move (StudioFindBar *self, Move where)
{
  GtkTextIter start, end;

  begin_search (self);
  cancel_move (self);
  self->moving = g_cancellable_new ();
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
  if (where == MOVE_PREVIOUS)
    gtk_source_search_context_backward_async (self->search, &start, self->moving, on_found_backward, self);
  else
    gtk_source_search_context_forward_async (self->search, where == MOVE_NEXT ? &end : &start, self->moving,
                                             on_found_forward, self);
}

static void
on_settings_changed (StudioFindBar *self)
{
  if (self->search == NULL)
    return;
  move (self, MOVE_NEAREST);
  update_count (self);
}

static void
on_pattern_changed (StudioFindBar *self)
{
  gtk_source_search_settings_set_search_text (self->settings, gtk_editable_get_text (self->pattern));
}

/* Where no match is selected, this only selects one, so that nothing is replaced unseen. */
static void
on_replace (StudioFindBar *self)
{
  g_autoptr (GError) error = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
  if (gtk_source_search_context_replace (self->search, &start, &end, gtk_editable_get_text (self->replacement), -1,
                                         &error))
    gtk_text_buffer_place_cursor (get_buffer (self), &end);
  if (error)
    label_show_error (self->problem, error);
  else
    move (self, MOVE_NEAREST);
}

static void
on_replace_all (StudioFindBar *self)
{
  g_autoptr (GError) error = NULL;

  gtk_source_search_context_replace_all (self->search, gtk_editable_get_text (self->replacement), -1, &error);
  if (error)
    label_show_error (self->problem, error);
}

static void
on_close (GtkWidget *widget, const char *action, GVariant *parameter)
{
  StudioFindBar *self = STUDIO_FIND_BAR (widget);

  end_search (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (widget, FALSE);
}

static void
on_previous (GtkWidget *widget, const char *action, GVariant *parameter)
{
  move (STUDIO_FIND_BAR (widget), MOVE_PREVIOUS);
}

static void
studio_find_bar_dispose (GObject *object)
{
  StudioFindBar *self = STUDIO_FIND_BAR (object);

  end_search (self);
  g_clear_weak_pointer (&self->view);
  G_OBJECT_CLASS (studio_find_bar_parent_class)->dispose (object);
}

static void
studio_find_bar_class_init (StudioFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_find_bar_dispose;
  gtk_widget_class_install_action (widget_class, "find.close", NULL, on_close);
  gtk_widget_class_install_action (widget_class, "find.previous", NULL, on_previous);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "find.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, "find.previous", NULL);

  g_type_ensure (GTK_SOURCE_TYPE_SEARCH_SETTINGS);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, settings);
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, pattern);
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, replacement);
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, replace_buttons);
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, count);
  gtk_widget_class_bind_template_child (widget_class, StudioFindBar, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_replace);
  gtk_widget_class_bind_template_callback (widget_class, on_replace_all);
  gtk_widget_class_bind_template_callback (widget_class, studio_find_bar_find_next);
}

static void
studio_find_bar_init (StudioFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_find_bar_set_view (StudioFindBar *self, GtkSourceView *view)
{
  gboolean is_open = view && self->search;

  end_search (self);
  g_set_weak_pointer (&self->view, GTK_TEXT_VIEW (view));
  gtk_widget_set_visible (GTK_WIDGET (self), is_open);
  if (is_open)
    begin_search (self);
}

static void
search_for_selection (StudioFindBar *self)
{
  GtkTextIter start, end;

  if (!gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end)
      || gtk_text_iter_get_line (&start) != gtk_text_iter_get_line (&end)
      || gtk_source_search_context_get_occurrence_position (self->search, &start, &end) > 0)
    return;

  g_autofree char *text = gtk_text_iter_get_slice (&start, &end);
  g_autofree char *escaped = g_regex_escape_string (text, -1);
  gtk_editable_set_text (self->pattern, gtk_source_search_settings_get_regex_enabled (self->settings) ? escaped : text);
}

void
studio_find_bar_open (StudioFindBar *self, gboolean replaces)
{
  begin_search (self);
  if (gtk_widget_is_focus (GTK_WIDGET (self->view)))
    search_for_selection (self);
  gtk_widget_set_visible (self->replace_buttons, replaces);
  gtk_widget_grab_focus (GTK_WIDGET (self->pattern));
  gtk_editable_select_region (self->pattern, 0, -1);
}

void
studio_find_bar_find_next (StudioFindBar *self)
{
  move (self, MOVE_NEXT);
}

void
studio_find_bar_find_previous (StudioFindBar *self)
{
  move (self, MOVE_PREVIOUS);
}

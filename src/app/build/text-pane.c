#include "app/build/text-pane.h"

#include <gtksourceview/gtksource.h>

#include "app/widgets/frame-queue.h"
#include "app/widgets/style.h"

/* About a frame's worth of inserting. */
#define PIECE_SIZE (64 * 1024)

struct _StudioTextPane
{
  AdwBin parent_instance;

  GtkWidget *view;
  GtkTextBuffer *buffer;
  GtkLabel *placeholder;

  char *text;
  gsize shown;   /* bytes of it */
  guint filling; /* the source that inserts the text, and then scrolls */
  gssize wanted; /* the byte whose line goes to the top once it has been inserted, or -1 */
};

G_DEFINE_FINAL_TYPE (StudioTextPane, studio_text_pane, ADW_TYPE_BIN)

enum
{
  PROP_LABEL = 1,
  PROP_PLACEHOLDER,
};

/* GtkSourceView's own, and PTX. */
static GtkSourceLanguageManager *languages;

/* Only once the text has been laid out: a scroll that has to wait for that happens in the middle of a frame. */
static gboolean
scroll_to_wanted (gpointer data)
{
  StudioTextPane *self = data;
  GtkTextIter place;
  int top;

  self->filling = 0;
  gtk_text_buffer_get_iter_at_offset (self->buffer, &place, (int) g_utf8_strlen (self->text, self->wanted));
  gtk_text_iter_set_line_offset (&place, 0);
  gtk_text_buffer_place_cursor (self->buffer, &place);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->view), &place, &top, NULL);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), top);
  return G_SOURCE_REMOVE;
}

static void
scroll_soon (StudioTextPane *self)
{
  if (self->wanted >= 0 && self->filling == 0)
    self->filling = g_idle_add_full (G_PRIORITY_LOW, scroll_to_wanted, self, NULL);
}

void
studio_text_pane_go_to (StudioTextPane *self, gsize offset)
{
  self->wanted = (gssize) offset;
  scroll_soon (self);
}

static gboolean
add_piece (gpointer data)
{
  StudioTextPane *self = data;
  const char *start = self->text + self->shown;
  const char *end = start + strnlen (start, PIECE_SIZE);
  GtkTextIter place;

  if (*end != '\0')
    end = g_utf8_find_prev_char (start, end + 1);
  gtk_text_buffer_get_end_iter (self->buffer, &place);
  gtk_text_buffer_insert (self->buffer, &place, start, (int) (end - start));
  if (self->shown == 0)
    {
      gtk_text_buffer_get_start_iter (self->buffer, &place);
      gtk_text_buffer_place_cursor (self->buffer, &place);
    }
  self->shown += end - start;
  if (*end == '\0')
    self->filling = 0;
  scroll_soon (self);
  return *end != '\0';
}

static void
studio_text_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  StudioTextPane *self = STUDIO_TEXT_PANE (object);

  if (id == PROP_LABEL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    g_value_get_string (value), -1);
  else
    gtk_label_set_text (self->placeholder, g_value_get_string (value));
}

static void
studio_text_pane_dispose (GObject *object)
{
  StudioTextPane *self = STUDIO_TEXT_PANE (object);

  g_clear_handle_id (&self->filling, g_source_remove);
  g_clear_pointer (&self->text, g_free);
  G_OBJECT_CLASS (studio_text_pane_parent_class)->dispose (object);
}

static void
studio_text_pane_class_init (StudioTextPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = studio_text_pane_set_property;
  object_class->dispose = studio_text_pane_dispose;
  g_object_class_install_property (object_class, PROP_LABEL, g_param_spec_string ("label", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_PLACEHOLDER,
                                   g_param_spec_string ("placeholder", NULL, NULL, "", flags));
  languages = gtk_source_language_manager_new ();
  gtk_source_language_manager_append_search_path (languages, "resource:///org/opcl/Studio/build/languages");
  g_type_ensure (GTK_SOURCE_TYPE_BUFFER);
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/text-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTextPane, view);
  gtk_widget_class_bind_template_child (widget_class, StudioTextPane, buffer);
  gtk_widget_class_bind_template_child (widget_class, StudioTextPane, placeholder);
}

static void
studio_text_pane_init (StudioTextPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  style_follow_dark (GTK_SOURCE_BUFFER (self->buffer));
}

gboolean
studio_text_pane_show (StudioTextPane *self, const char *text, const char *language)
{
  if (g_strcmp0 (text, self->text) == 0)
    return FALSE;

  g_clear_handle_id (&self->filling, g_source_remove);
  g_free (self->text);
  self->text = g_strdup (text);
  self->shown = 0;
  self->wanted = -1;
  /* Or GTK 4.8 may move the scroll bar while it draws, and then leaves it out of that frame. */
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
  gtk_text_buffer_set_text (self->buffer, "", 0);
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (self->buffer),
                                  language ? gtk_source_language_manager_get_language (languages, language) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), *text == '\0');
  if (add_piece (self))
    self->filling = g_idle_add_full (FRAME_PRIORITY, add_piece, self, NULL);
  return TRUE;
}

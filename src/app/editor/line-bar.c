#include "app/editor/line-bar.h"

#include <glib/gi18n.h>

struct _StudioLineBar
{
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkLabel *hint;
  StudioEditorTab *page; /* weak */
};

G_DEFINE_FINAL_TYPE (StudioLineBar, studio_line_bar, ADW_TYPE_BIN)

static gboolean
parse_number (char *text, guint64 *number)
{
  return text && g_ascii_string_to_unsigned (g_strstrip (text), 10, 1, G_MAXINT, number, NULL);
}

static void
on_close (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (STUDIO_LINE_BAR (widget)->page)
    gtk_widget_grab_focus (GTK_WIDGET (STUDIO_LINE_BAR (widget)->page));
  gtk_widget_set_visible (widget, FALSE);
}

static void
on_activate (StudioLineBar *self)
{
  g_auto (GStrv) parts = g_strsplit (gtk_editable_get_text (self->entry), ":", 2);
  guint64 line, column = 1;

  if (!parse_number (parts[0], &line) || (parts[1] && !parse_number (parts[1], &column)))
    {
      gtk_label_set_text (self->hint, _ ("Type a line such as 12, or a line and a column such as 12:5."));
      gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
      return;
    }
  if (self->page)
    studio_editor_tab_go_to (self->page, line, column);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
studio_line_bar_dispose (GObject *object)
{
  g_clear_weak_pointer (&STUDIO_LINE_BAR (object)->page);
  G_OBJECT_CLASS (studio_line_bar_parent_class)->dispose (object);
}

static void
studio_line_bar_class_init (StudioLineBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_line_bar_dispose;
  gtk_widget_class_install_action (widget_class, "line.close", NULL, on_close);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "line.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/line-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioLineBar, entry);
  gtk_widget_class_bind_template_child (widget_class, StudioLineBar, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
studio_line_bar_init (StudioLineBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_line_bar_open (StudioLineBar *self, StudioEditorTab *page)
{
  StudioDocument *document = page->document;
  g_autofree char *hint =
      g_strdup_printf (_ ("The cursor is on line %d of %d."), studio_document_locate_cursor (document, NULL),
                       gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (document)));
  g_set_weak_pointer (&self->page, page);
  gtk_label_set_text (self->hint, hint);
  gtk_editable_set_text (self->entry, "");
  gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

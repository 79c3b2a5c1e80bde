#include "app/editor/editor-tab.h"

#include "app/editor/indenter.h"

G_DEFINE_FINAL_TYPE (StudioEditorTab, studio_editor_tab, ADW_TYPE_BIN)

static gboolean
studio_editor_tab_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (STUDIO_EDITOR_TAB (widget)->view));
}

static void
studio_editor_tab_class_init (StudioEditorTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = studio_editor_tab_grab_focus;
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/editor-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioEditorTab, view);
}

static void
studio_editor_tab_init (StudioEditorTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

StudioEditorTab *
studio_editor_tab_new (StudioDocument *document)
{
  StudioEditorTab *self = g_object_new (STUDIO_TYPE_EDITOR_TAB, NULL);
  self->document = document;
  gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (document));
  gtk_text_view_set_editable (self->view, !document->is_placeholder);
  studio_indenter_attach (GTK_SOURCE_VIEW (self->view));
  return self;
}

/* A view that has no size yet would scroll the cursor to its very top. */
static gboolean
scroll_once_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  if (gtk_widget_get_height (widget) == 0)
    return G_SOURCE_CONTINUE;

  gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (view)), 0.2, FALSE, 0, 0);
  return G_SOURCE_REMOVE;
}

void
studio_editor_tab_go_to (StudioEditorTab *self, guint line, guint column)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter place;

  studio_document_get_place (STUDIO_DOCUMENT (buffer), line, column, &place);
  gtk_source_completion_hide (gtk_source_view_get_completion (GTK_SOURCE_VIEW (self->view)));
  gtk_text_buffer_place_cursor (buffer, &place);
  if (scroll_once_laid_out (GTK_WIDGET (self->view), NULL, NULL) == G_SOURCE_CONTINUE)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->view), scroll_once_laid_out, NULL, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

#include "app/editor/marks.h"
#include "engine/explain/hints.h"

#define LINE_TINT 0.14

const SeverityLook severity_looks[] = {
  [SEVERITY_ERROR] = { "dialog-error-symbolic", "error", "#e01b24" },
  [SEVERITY_WARNING] = { "dialog-warning-symbolic", "warning", "#e5a50a" },
  [SEVERITY_NOTE] = { "dialog-information-symbolic", "dim-label", NULL },
};

static char *
get_tooltip (GtkSourceMarkAttributes *attributes, GtkTextMark *mark, gpointer unused)
{
  return g_strdup (g_hash_table_lookup (STUDIO_DOCUMENT (gtk_text_mark_get_buffer (mark))->mark_messages, mark));
}

void
marks_set_up (GtkSourceView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  for (Severity severity = SEVERITY_ERROR; severity < SEVERITY_NOTE; severity++)
    {
      const char *name = severity_get_name (severity);
      GdkRGBA color;
      gdk_rgba_parse (&color, severity_looks[severity].color);
      gtk_text_buffer_create_tag (buffer, name, "underline", PANGO_UNDERLINE_ERROR, "underline-rgba", &color, NULL);

      /* The gutter would draw a symbolic icon in grey. */
      g_autofree char *uri = g_strdup_printf ("resource:///org/opcl/Studio/editor/%s.svg", name);
      g_autoptr (GFile) file = g_file_new_for_uri (uri);
      g_autoptr (GIcon) icon = g_file_icon_new (file);
      g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();
      color.alpha = LINE_TINT;
      gtk_source_mark_attributes_set_background (attributes, &color);
      gtk_source_mark_attributes_set_gicon (attributes, icon);
      g_signal_connect (attributes, "query-tooltip-text", G_CALLBACK (get_tooltip), NULL);
      gtk_source_view_set_mark_attributes (view, name, attributes, SEVERITY_NOTE - severity);
    }
}

void
marks_clear (StudioDocument *document)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  GtkTextIter start, end;

  g_hash_table_remove_all (document->mark_messages);
  for (Severity severity = SEVERITY_ERROR; severity < SEVERITY_NOTE; severity++)
    {
      GtkTextTag *tag =
          gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), severity_get_name (severity));
      if (tag == NULL) /* its view is not set up yet */
        return;
      gtk_text_buffer_get_bounds (buffer, &start, &end);
      gtk_text_buffer_remove_tag (buffer, tag, &start, &end);
      gtk_source_buffer_remove_source_marks (GTK_SOURCE_BUFFER (document), &start, &end, severity_get_name (severity));
    }
}

static gboolean
is_in_name (const GtkTextIter *iter)
{
  gunichar character = gtk_text_iter_get_char (iter);
  return g_unichar_isalnum (character) || character == '_';
}

/* Widens a place to its name or its character; at the end of a line, to the character before. */
static void
find_extent (GtkTextIter *start, GtkTextIter *end)
{
  *end = *start;
  if (gtk_text_iter_ends_line (start))
    gtk_text_iter_backward_chars (start, !gtk_text_iter_starts_line (start));
  else if (!is_in_name (start))
    gtk_text_iter_forward_char (end);
  else
    while (is_in_name (end))
      gtk_text_iter_forward_char (end);
}

void
marks_get_span (StudioDocument *document, const TextSpan *span, GtkTextIter *start, GtkTextIter *end)
{
  studio_document_get_place (document, span->start.line, span->start.column, start);
  studio_document_get_place (document, span->end.line, span->end.column, end);
}

void
marks_add (StudioDocument *document, const Diagnostic *diagnostic, const TextSpan *span)
{
  if (diagnostic->line == 0 || severity_looks[diagnostic->severity].color == NULL)
    return;

  const char *name = severity_get_name (diagnostic->severity);
  GtkTextIter start, end;
  if (span)
    marks_get_span (document, span, &start, &end);
  if (span == NULL || gtk_text_iter_compare (&start, &end) >= 0)
    {
      studio_document_get_place (document, diagnostic->line, diagnostic->column, &start);
      find_extent (&start, &end);
    }
  gtk_text_buffer_apply_tag_by_name (GTK_TEXT_BUFFER (document), name, &start, &end);

  /* The gutter sees only the marks at the start of a line. */
  studio_document_get_place (document, diagnostic->line, 0, &start);
  GtkSourceMark *mark = gtk_source_buffer_create_source_mark (GTK_SOURCE_BUFFER (document), NULL, name, &start);
  g_hash_table_insert (document->mark_messages, mark, hints_append (diagnostic));
}

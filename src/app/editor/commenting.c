#include "app/editor/commenting.h"

#include "app/editor/syntax.h"

/* Whether @line has any text; @start is where it begins. */
static gboolean
find_text (GtkTextBuffer *buffer, int line, GtkTextIter *start)
{
  gtk_text_buffer_get_iter_at_line (buffer, start, line);
  syntax_skip_blanks (start);
  return !gtk_text_iter_ends_line (start);
}

static void
uncomment (GtkTextBuffer *buffer, GtkTextIter *start)
{
  GtkTextIter end = *start;

  gtk_text_iter_forward_chars (&end, syntax_is_at (start, "// ") ? 3 : 2);
  gtk_text_buffer_delete (buffer, start, &end);
}

void
commenting_toggle (GtkTextBuffer *buffer)
{
  GtkTextIter start, end;
  gboolean are_comments = TRUE;
  int margin = G_MAXINT;

  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  int first = gtk_text_iter_get_line (&start);
  int last = MAX (first, gtk_text_iter_get_line (&end) - (gtk_text_iter_starts_line (&end) ? 1 : 0));

  for (int line = first; line <= last; line++)
    if (find_text (buffer, line, &start))
      {
        are_comments = are_comments && syntax_is_at (&start, "//");
        margin = MIN (margin, gtk_text_iter_get_line_offset (&start));
      }

  gtk_text_buffer_begin_user_action (buffer);
  for (int line = first; line <= last; line++)
    {
      if (!find_text (buffer, line, &start))
        continue;
      if (are_comments)
        uncomment (buffer, &start);
      else
        {
          gtk_text_iter_set_line_offset (&start, margin);
          gtk_text_buffer_insert (buffer, &start, "// ", -1);
        }
    }
  gtk_text_buffer_end_user_action (buffer);
}

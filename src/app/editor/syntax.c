#include "app/editor/syntax.h"

void
syntax_skip_blanks (GtkTextIter *iter)
{
  while (gtk_text_iter_get_char (iter) == ' ' || gtk_text_iter_get_char (iter) == '\t')
    gtk_text_iter_forward_char (iter);
}

gboolean
syntax_is_at (const GtkTextIter *iter, const char *text)
{
  for (GtkTextIter place = *iter; *text; text++, gtk_text_iter_forward_char (&place))
    if (gtk_text_iter_get_char (&place) != (gunichar) *text)
      return FALSE;
  return TRUE;
}

gboolean
syntax_is_code (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));
  GtkTextIter before = *iter, after = *iter;

  /* The highlighting does not count 'x' as a string. */
  if (gtk_text_iter_backward_char (&before) && gtk_text_iter_forward_char (&after) && syntax_is_at (&before, "'")
      && syntax_is_at (&after, "'"))
    return FALSE;
  return !gtk_source_buffer_iter_has_context_class (buffer, iter, "comment")
         && !gtk_source_buffer_iter_has_context_class (buffer, iter, "string");
}

gunichar
syntax_back_to_code (GtkTextIter *iter)
{
  for (int i = 0; i < SYNTAX_BLOCK_LENGTH && gtk_text_iter_backward_char (iter); i++)
    if (!g_unichar_isspace (gtk_text_iter_get_char (iter)) && syntax_is_code (iter))
      return gtk_text_iter_get_char (iter);
  return 0;
}

gunichar
syntax_back_to_open_bracket (GtkTextIter *iter, int max_distance)
{
  int depth = 0;

  for (int i = 0; i < max_distance && gtk_text_iter_backward_char (iter); i++)
    {
      gunichar character = gtk_text_iter_get_char (iter);
      gboolean opens = character == '(' || character == '[' || character == '{';
      gboolean closes = character == ')' || character == ']' || character == '}';

      if ((opens || closes) && syntax_is_code (iter))
        depth += closes ? 1 : -1;
      if (depth < 0)
        return character;
    }
  return 0;
}

void
syntax_back_to_line_head (GtkTextIter *iter)
{
  for (;;)
    {
      GtkTextIter opening = *iter;
      if (syntax_is_at (iter, ")") && syntax_is_code (iter)
          && syntax_back_to_open_bracket (&opening, SYNTAX_STATEMENT_LENGTH) == '(')
        *iter = opening;
      if (gtk_text_iter_starts_line (iter))
        break;
      gtk_text_iter_backward_char (iter);
    }
  syntax_skip_blanks (iter);
}

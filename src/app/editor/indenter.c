#include "app/editor/indenter.h"

#include "app/editor/syntax.h"

#define LINES_TO_SAMPLE 500
#define MAX_STEP 8

struct _StudioIndenter
{
  GObject parent_instance;
};

static void studio_indenter_interface_init (GtkSourceIndenterInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (StudioIndenter, studio_indenter, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_INDENTER, studio_indenter_interface_init))

/* The blanks that begin the line of @iter. */
static char *
get_margin (const GtkTextIter *iter)
{
  GtkTextIter start = *iter;
  gtk_text_iter_set_line_offset (&start, 0);

  GtkTextIter end = start;
  syntax_skip_blanks (&end);
  return gtk_text_iter_get_slice (&start, &end);
}

/* Leaves @iter at the line's first text. */
static void
set_margin (GtkTextIter *iter, const char *margin)
{
  gtk_text_iter_set_line_offset (iter, 0);

  GtkTextIter end = *iter;
  syntax_skip_blanks (&end);
  gtk_text_buffer_delete (gtk_text_iter_get_buffer (iter), iter, &end);
  gtk_text_buffer_insert (gtk_text_iter_get_buffer (iter), iter, margin, -1);
}

static char *
get_statement_margin (GtkTextIter iter)
{
  syntax_back_to_line_head (&iter);
  return get_margin (&iter);
}

static char *
get_deeper_margin (GtkSourceView *view, GtkTextIter iter)
{
  g_autofree char *margin = get_statement_margin (iter);
  g_autofree char *step = gtk_source_view_get_insert_spaces_instead_of_tabs (view)
                              ? g_strnfill (gtk_source_view_get_indent_width (view), ' ')
                              : g_strdup ("\t");
  return g_strconcat (margin, step, NULL);
}

/* The margin that puts text just after @bracket. */
static char *
get_aligned_margin (const GtkTextIter *bracket)
{
  g_autofree char *margin = get_margin (bracket);
  return g_strdup_printf ("%s%*s", margin, gtk_text_iter_get_line_offset (bracket) + 1 - (int) strlen (margin), "");
}

/* Whether @last ends an "if (…)" or the like, whose body is still to come. */
static gboolean
ends_control (GtkTextIter last)
{
  GtkTextIter head = last;

  syntax_back_to_line_head (&head);
  gtk_text_iter_forward_char (&last);
  g_autofree char *text = gtk_text_iter_get_slice (&head, &last);
  return g_regex_match_simple ("^(}\\s*)?((else\\s+)?(if|for|while|switch)\\s*\\(.*\\)|else|do)$", text, G_REGEX_DOTALL,
                               0);
}

/* The margin after the statement that @last ends: that of the outermost "if" or loop whose whole body it is. */
static char *
get_margin_after_statement (GtkTextIter last)
{
  for (;;)
    {
      syntax_back_to_line_head (&last);
      GtkTextIter before = last;
      if (!syntax_back_to_code (&before) || !ends_control (before))
        return get_margin (&last);
      last = before;
    }
}

static char *
get_new_line_margin (GtkSourceView *view, const GtkTextIter *start)
{
  GtkTextIter above = *start, last = *start, bracket = *start;
  gunichar last_character = syntax_back_to_code (&last);

  gtk_text_iter_backward_line (&above);
  if (last_character == 0 || gtk_text_iter_compare (&last, &above) < 0)
    return get_margin (&above);
  if (last_character == '{' || last_character == '(' || last_character == '[')
    return get_deeper_margin (view, last);

  gunichar enclosing = syntax_back_to_open_bracket (&bracket, SYNTAX_STATEMENT_LENGTH);
  if (enclosing == '(' || enclosing == '[')
    return get_aligned_margin (&bracket);
  if (ends_control (last))
    return get_deeper_margin (view, last);
  return last_character == ';' ? get_margin_after_statement (last) : get_statement_margin (last);
}

static void
align_closing_brace (GtkTextIter *brace)
{
  GtkTextIter opening = *brace;

  if (syntax_back_to_open_bracket (&opening, SYNTAX_BLOCK_LENGTH) == '{')
    {
      g_autofree char *margin = get_statement_margin (opening);
      set_margin (brace, margin);
    }
}

static void
align_opening_brace (GtkTextIter *brace)
{
  GtkTextIter last = *brace;

  if (syntax_back_to_code (&last) && ends_control (last))
    {
      g_autofree char *margin = get_statement_margin (last);
      set_margin (brace, margin);
    }
}

static void
indent_new_line (GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (iter);
  g_autofree char *margin = get_new_line_margin (view, iter);
  GtkTextIter last = *iter;
  int line = gtk_text_iter_get_line (iter);
  gboolean follows_brace = syntax_back_to_code (&last) == '{' && gtk_text_iter_get_line (&last) == line - 1;

  set_margin (iter, margin);
  if (!syntax_is_at (iter, "}"))
    return;

  /* Enter between two braces opens a line between them. */
  if (follows_brace)
    gtk_text_buffer_insert (buffer, iter, "\n", 1);
  align_closing_brace (iter);
  gtk_text_buffer_get_iter_at_line (buffer, iter, line);
  syntax_skip_blanks (iter);
}

static gboolean
studio_indenter_is_trigger (GtkSourceIndenter *self, GtkSourceView *view, const GtkTextIter *location,
                            GdkModifierType state, guint key)
{
  /* GtkSourceView 5.18 passes a @location that is no longer valid. */
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return (state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK | GDK_ALT_MASK)) == 0;
  return key == GDK_KEY_braceleft || key == GDK_KEY_braceright;
}

static gboolean
is_first_in_line (const GtkTextIter *place)
{
  GtkTextIter first = *place;

  gtk_text_iter_set_line_offset (&first, 0);
  syntax_skip_blanks (&first);
  return gtk_text_iter_equal (&first, place);
}

/* @iter follows the character that was typed. */
static void
studio_indenter_indent (GtkSourceIndenter *self, GtkSourceView *view, GtkTextIter *iter)
{
  GtkTextIter above = *iter, typed = *iter;

  gtk_text_iter_backward_line (&above);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter)), &above, iter);
  gtk_text_iter_backward_char (&typed);

  if (gtk_text_iter_starts_line (iter))
    indent_new_line (view, iter);
  else if (is_first_in_line (&typed) && syntax_is_code (&typed))
    {
      if (syntax_is_at (&typed, "}"))
        align_closing_brace (&typed);
      else
        align_opening_brace (&typed);
      *iter = typed;
      gtk_text_iter_forward_char (iter);
    }
  gtk_text_buffer_place_cursor (gtk_text_iter_get_buffer (iter), iter);
}

static void
studio_indenter_interface_init (GtkSourceIndenterInterface *interface)
{
  interface->is_trigger = studio_indenter_is_trigger;
  interface->indent = studio_indenter_indent;
}

static void
studio_indenter_class_init (StudioIndenterClass *klass)
{
}

static void
studio_indenter_init (StudioIndenter *self)
{
}

/* The first indented line after a brace tells the step. */
static void
adopt_step (GtkSourceView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  g_autoptr (GRegex) pattern = g_regex_new ("\\{\\s*\\n(\\t| {1," G_STRINGIFY (MAX_STEP) "})\\S", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_line (buffer, &end, LINES_TO_SAMPLE);
  g_autofree char *text = gtk_text_iter_get_slice (&start, &end);
  g_autofree char *step = g_regex_match (pattern, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
  gboolean has_spaces = step && step[0] == ' ';

  gtk_source_view_set_insert_spaces_instead_of_tabs (view, step == NULL || has_spaces);
  gtk_source_view_set_indent_width (view, has_spaces ? strlen (step) : gtk_source_view_get_tab_width (view));
}

void
studio_indenter_attach (GtkSourceView *view)
{
  g_autoptr (GtkSourceIndenter) indenter = g_object_new (STUDIO_TYPE_INDENTER, NULL);

  gtk_source_view_set_indenter (view, indenter);
  adopt_step (view);
}

void
studio_indenter_set_step (GtkSourceView *view, int step)
{
  if (step == INDENT_AS_FILE)
    {
      adopt_step (view);
      return;
    }
  gtk_source_view_set_insert_spaces_instead_of_tabs (view, step != INDENT_TAB);
  gtk_source_view_set_indent_width (view, step == INDENT_TAB ? (int) gtk_source_view_get_tab_width (view) : step);
}

/* Moving through C in a GtkSourceBuffer, whose highlighting tells code from comments and strings. */

#pragma once

#include <gtksourceview/gtksource.h>

/* How many characters a search goes back, so that a key press stays quick in any file. */
#define SYNTAX_STATEMENT_LENGTH 4000
#define SYNTAX_BLOCK_LENGTH 50000

/* Moves past spaces and tabs. */
void syntax_skip_blanks (GtkTextIter *iter);

gboolean syntax_is_at (const GtkTextIter *iter, const char *text);
gboolean syntax_is_code (const GtkTextIter *iter);

/* These move back, and return the character that they stop at, or 0. */
gunichar syntax_back_to_code (GtkTextIter *iter);
gunichar syntax_back_to_open_bracket (GtkTextIter *iter, int max_distance);

/* Moves to the first text of the line; or of an earlier one, where round brackets join them. */
void syntax_back_to_line_head (GtkTextIter *iter);

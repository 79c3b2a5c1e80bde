/* Text for people. Whatever a driver, a kernel or a file name holds, it cannot drive the terminal: control characters
 * other than tabs and line ends are shown as escapes. */

#pragma once

#include <glib.h>
#include <stdio.h>

typedef enum
{
  STYLE_PLAIN,
  STYLE_STRONG,
  STYLE_DIM,
  STYLE_ERROR,
  STYLE_WARNING,
} Style;

/* Styles show only on a terminal, and not under NO_COLOR. */
void terminal_print (FILE *stream, Style style, const char *format, ...) G_GNUC_PRINTF (3, 4);
void terminal_line (FILE *stream, Style style, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Prints @text and then spaces, @width columns in all. */
void terminal_cell (FILE *stream, Style style, const char *text, int width);

/* The larger of @width and the columns that @text takes; a Japanese character takes two. */
int terminal_widen (int width, const char *text);

void terminal_error (const GError *error);

/* Writes to stdout what is already safe. */
void terminal_write (const char *text, gsize length);

/* Sends what stdout holds. FALSE once it takes no more, so that there is no point in going on. */
gboolean terminal_flush (void);

/* Fails if some output was lost, unless that was because its reader had left. */
gboolean terminal_close (GError **error);

#include "cli/terminal.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "base/fault.h"

static const char *const style_codes[] = {
  [STYLE_STRONG] = "1",
  [STYLE_DIM] = "2",
  [STYLE_ERROR] = "1;31",
  [STYLE_WARNING] = "33",
};

/* The errno of the first write to stdout that failed. */
static int write_failure;

static gboolean
has_colour (FILE *stream)
{
  const char *no_colour = g_getenv ("NO_COLOR");
  return (no_colour == NULL || no_colour[0] == '\0') && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0
         && isatty (fileno (stream));
}

static void
append_harmless (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      if (c == '\r' && p[1] == '\n')
        continue;
      if (g_unichar_iscntrl (c) && c != '\n' && c != '\t')
        g_string_append_printf (out, "\\x%02x", c);
      else
        g_string_append_unichar (out, c);
    }
}

void
terminal_write (const char *text, gsize length)
{
  if (fwrite (text, 1, length, stdout) != length && write_failure == 0)
    write_failure = errno;
}

gboolean
terminal_flush (void)
{
  if (fflush (stdout) != 0 && write_failure == 0)
    write_failure = errno;
  return write_failure == 0;
}

gboolean
terminal_close (GError **error)
{
  if (terminal_flush () || write_failure == EPIPE)
    return TRUE;
  return refuse (error, _ ("The results could not be written: %s."), g_strerror (write_failure));
}

static void G_GNUC_PRINTF (4, 0)
    print_styled (FILE *stream, Style style, const char *end, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean styled = style != STYLE_PLAIN && has_colour (stream);

  if (styled)
    g_string_append_printf (out, "\033[%sm", style_codes[style]);
  append_harmless (out, text);
  if (styled)
    g_string_append (out, "\033[0m");
  g_string_append (out, end);

  if (stream == stdout)
    terminal_write (out->str, out->len);
  else
    {
      /* Keeps the order where both streams go to one place. */
      terminal_flush ();
      fputs (out->str, stream);
    }
}

void
terminal_print (FILE *stream, Style style, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print_styled (stream, style, "", format, arguments);
  va_end (arguments);
}

void
terminal_line (FILE *stream, Style style, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  print_styled (stream, style, "\n", format, arguments);
  va_end (arguments);
}

int
terminal_widen (int width, const char *text)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  int columns = 0;

  append_harmless (shown, text);
  for (const char *p = shown->str; *p; p = g_utf8_next_char (p))
    columns += g_unichar_iszerowidth (g_utf8_get_char (p)) ? 0 : g_unichar_iswide (g_utf8_get_char (p)) ? 2 : 1;
  return MAX (width, columns);
}

void
terminal_cell (FILE *stream, Style style, const char *text, int width)
{
  terminal_print (stream, style, "%s%*s", text, MAX (0, width - terminal_widen (0, text)), "");
}

void
terminal_error (const GError *error)
{
  terminal_print (stderr, STYLE_ERROR, "opcl: ");
  terminal_line (stderr, STYLE_PLAIN, "%s", error->message);
}

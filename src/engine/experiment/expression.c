#include "engine/experiment/expression.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define MAX_DEPTH 200
#define MAX_QUOTED 300

/* Statements, directives, comments and strings, in each of C's spellings. */
static const char *const forbidden[] = { ";",  "{",  "}",  "#",  "\\", "\"", "'",  "/*",
                                         "//", "<%", "%>", "%:", "<:", ":>", "??", "_Pragma" };

gboolean
expression_refuse (const char *text, guint column, const char *problem, GError **error)
{
  gsize length = strlen (text);
  g_autofree char *start = g_utf8_make_valid (text, (gssize) MIN (length, MAX_QUOTED));
  g_autofree char *quoted = g_strconcat (start, length > MAX_QUOTED ? "…" : "", NULL);
  if (column == 0)
    return refuse (error, _ ("The expression \"%s\" is wrong at its end: %s"), quoted, problem);
  return refuse (error, _ ("The expression \"%s\" is wrong at column %u: %s"), quoted, column, problem);
}

static gboolean
is_character_constant (const char *text)
{
  return text[0] == '\'' && g_ascii_isprint (text[1]) && text[1] != '\\' && text[1] != '\'' && text[2] == '\'';
}

static char *
find_problem (const char *place, GString *closers)
{
  for (gsize i = 0; i < G_N_ELEMENTS (forbidden); i++)
    if (g_str_has_prefix (place, forbidden[i]))
      return g_strdup_printf (_ ("it cannot hold %s. Write one expression in i, x, y, z and n."), forbidden[i]);
  if (!g_ascii_isprint (*place) && *place != '\t')
    return g_strdup (_ ("OpenCL C has no such character."));

  if (*place == '(' || *place == '[')
    g_string_append_c (closers, *place == '(' ? ')' : ']');
  else if (*place == ')' || *place == ']')
    {
      if (closers->len == 0 || closers->str[closers->len - 1] != *place)
        return g_strdup_printf (_ ("nothing opens this %c."), *place);
      g_string_truncate (closers, closers->len - 1);
    }
  return closers->len > MAX_DEPTH ? g_strdup_printf (_ ("brackets can nest %d deep at most."), MAX_DEPTH) : NULL;
}

gboolean
expression_check (const char *text, GError **error)
{
  g_autoptr (GString) closers = g_string_new (NULL);
  for (const char *place = text; *place; place++)
    {
      g_autofree char *problem = NULL;
      if (is_character_constant (place))
        place += 2;
      else if ((problem = find_problem (place, closers)))
        return expression_refuse (text, place - text + 1, problem, error);
    }
  if (closers->len == 0)
    return TRUE;

  g_autofree char *problem = g_strdup_printf (_ ("a %c is missing."), closers->str[closers->len - 1]);
  return expression_refuse (text, 0, problem, error);
}

/* The arithmetic between braces in an experiment's values. Integers are exact in 64 bits and divide as in C, so 7/2 is
 * 3; one float operand makes the result a float. */

#pragma once

#include <glib.h>

/* Replaces each "{formula}" in @text. "{{" and "}}" stand for the braces themselves. @names maps a name to its text,
 * which may hold formulas of its own; a name that stands alone gives that text, whether or not it is a number. */
char *formula_expand (const char *text, GHashTable *names, GError **error);

typedef struct
{
  gconstpointer data;
  const char *(*get) (gconstpointer data, const char *name); /* the name's text, or NULL */
  GStrv (*list) (gconstpointer data);                        /* all names, for the hint after an unknown one */
} FormulaNames;

/* The same, for names that are not in a hash table. */
char *formula_expand_with (const char *text, FormulaNames names, GError **error);

/* Text that formula_expand() turns back into @text. */
char *formula_escape (const char *text);

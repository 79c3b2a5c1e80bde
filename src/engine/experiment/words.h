/* Identifiers, and "Did you mean…?" hints for misspelt names. */

#pragma once

#include <glib.h>

/* The length of the C identifier that @text starts with; 0 if there is none. */
gsize word_get_length (const char *text);
gboolean word_is_identifier (const char *text);

/* The one of @known that @word is most likely a slip for, or NULL if none is close. */
const char *word_find_nearest (const char *word, const char *const *known);

/* A sentence to follow a complaint about @word: it offers the nearest of @known, or else lists them. */
char *word_suggest (const char *word, const char *const *known);

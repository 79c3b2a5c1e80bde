/* Build options, from the line that a person wrote to words that every driver reads alike. */

#pragma once

#include <glib.h>

/* Splits @text as a shell would. @folders gets what the -I options name, and @words the rest, with "-D X" joined.
 * Of two -D for one macro the last is kept. With @harmless_only, what could make a compiler load or write a file is
 * left out. */
gboolean options_split (const char *text, gboolean harmless_only, GStrv *words, GStrv *folders, GError **error);

/* Appends one of the words, in a form that has no space, quote or backslash: drivers disagree on all three. */
gboolean options_append_for_driver (GString *line, const char *word, GError **error);

#pragma once

#include <gtksourceview/gtksource.h>

/* Gives @buffer the colours of the light or the dark style, plain or in high contrast, now and whenever that changes.
 */
void style_follow_dark (GtkSourceBuffer *buffer);

/* How strongly to draw with the text's colour, where the plain style takes @alpha. */
float style_adjust_alpha (float alpha);

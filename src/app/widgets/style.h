/* Follows the desktop's light, dark and high-contrast styles. */

#pragma once

#include <gtksourceview/gtksource.h>

/* Gives @buffer the colours of the light or the dark style, plain or in high contrast, now and whenever that changes.
 */
void style_follow_dark (GtkSourceBuffer *buffer);

/* Returns @alpha, or a stronger one in high contrast. */
float style_adjust_alpha (float alpha);

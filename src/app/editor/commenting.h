/* Turning lines into comments, and back. */

#pragma once

#include <gtk/gtk.h>

/* Takes "//" off the selected lines if all that have text begin with it, and otherwise puts it before each. One Undo
 * takes it back. */
void commenting_toggle (GtkTextBuffer *buffer);

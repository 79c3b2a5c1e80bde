/* Closes a block comment as it is opened at the end of a line; typing its end then steps over that.
 *
 * An open comment would turn the rest of the file into prose, which the highlighter needs many frames for. */

#pragma once

#include <gtk/gtk.h>

void block_comments_attach (GtkTextView *view);

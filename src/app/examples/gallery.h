/* Shows the examples with their thumbnails, and opens the one that is picked. */

#pragma once

#include <gtk/gtk.h>

/* @parent has the action "win.example". */
void gallery_show (GtkWindow *parent);

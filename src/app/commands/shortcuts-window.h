/* Lists the keys of all commands. */

#pragma once

#include <gtk/gtk.h>

void shortcuts_window_show (GtkWindow *parent);

/* The Preferences window. It only changes settings; commands/view-commands.c applies them. */

#pragma once

#include <gtk/gtk.h>

void preferences_present (GtkWindow *parent, GSettings *settings);

/* The manual: the pages of docs/, which are built into the app, shown one section at a time. */

#pragma once

#include "app/widgets/dialog-window.h"

#define STUDIO_TYPE_HELP_WINDOW (studio_help_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioHelpWindow, studio_help_window, STUDIO, HELP_WINDOW, StudioDialogWindow)

void studio_help_window_present (GtkWindow *parent);

/* The list of other machines. There is at most one such window. */

#pragma once

#include "app/widgets/dialog-window.h"
#include "engine/devices/engine.h"

#define STUDIO_TYPE_MACHINES_WINDOW (studio_machines_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioMachinesWindow, studio_machines_window, STUDIO, MACHINES_WINDOW, StudioDialogWindow)

void studio_machines_window_present (GtkWindow *parent, Engine *engine, GSettings *settings);

/* A bar that says why the chosen machine cannot be used now, with a button to change that. A remark on a connection
 * that works stays until it is dismissed. Otherwise the bar is hidden. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_MACHINE_BAR (studio_machine_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioMachineBar, studio_machine_bar, STUDIO, MACHINE_BAR, GtkBox)

void studio_machine_bar_show (StudioMachineBar *self, Machine *machine);

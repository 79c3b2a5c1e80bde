/* Another machine in a list: its route and state, and buttons to connect, edit and remove it. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_MACHINE_ROW (studio_machine_row_get_type ())
G_DECLARE_FINAL_TYPE (StudioMachineRow, studio_machine_row, STUDIO, MACHINE_ROW, AdwActionRow)

GtkWidget *studio_machine_row_new (Engine *engine, GSettings *settings, Machine *machine);
Machine *studio_machine_row_get_machine (StudioMachineRow *self);

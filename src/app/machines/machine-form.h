/* The window that adds a machine, or edits one. A new one is saved on submitting, and removed if the window is closed
 * before it connects; once it connects, its best device is chosen. An edit is saved without connecting. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_MACHINE_FORM (studio_machine_form_get_type ())
G_DECLARE_FINAL_TYPE (StudioMachineForm, studio_machine_form, STUDIO, MACHINE_FORM, AdwWindow)

/* @edited is NULL for a new machine. */
void studio_machine_form_present (GtkWindow *parent, Engine *engine, GSettings *settings, Machine *edited);

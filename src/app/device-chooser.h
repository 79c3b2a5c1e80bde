/* A list of the devices, which grows as the drivers answer. It remembers the user's choice.
 *
 * "changed" says that studio_device_chooser_get_choice() may have another answer. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_DEVICE_CHOOSER (studio_device_chooser_get_type ())
G_DECLARE_FINAL_TYPE (StudioDeviceChooser, studio_device_chooser, STUDIO, DEVICE_CHOOSER, AdwBin)

void studio_device_chooser_set_up (StudioDeviceChooser *self, Engine *engine, GSettings *settings);

/* The id of the device that the user chose; NULL where that is left to the engine, or the device has gone. */
const char *studio_device_chooser_get_choice (StudioDeviceChooser *self);

/* The device that is shown, or NULL. */
const Device *studio_device_chooser_get_device (StudioDeviceChooser *self);

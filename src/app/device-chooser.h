/* A list of the devices, which grows as the drivers answer, and of the drivers that failed. It remembers
 * the user's choice.
 *
 * "changed" says that studio_device_chooser_get_device() may have another answer. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_DEVICE_CHOOSER (studio_device_chooser_get_type ())
G_DECLARE_FINAL_TYPE (StudioDeviceChooser, studio_device_chooser, STUDIO, DEVICE_CHOOSER, GtkBox)

void studio_device_chooser_set_up (StudioDeviceChooser *self, Engine *engine, GSettings *settings);

/* Uses the device with this id from now on, whenever it is there. */
void studio_device_chooser_choose (StudioDeviceChooser *self, const char *device_id);

/* The device that is shown, and so the one to run on; or NULL. */
const Device *studio_device_chooser_get_device (StudioDeviceChooser *self);

/* Whether no device is shown, but one may yet come. */
gboolean studio_device_chooser_is_looking (StudioDeviceChooser *self);

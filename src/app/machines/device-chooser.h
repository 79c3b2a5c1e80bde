/* A list of each machine's devices, which grows as the drivers answer, and of the drivers that failed. It remembers
 * the user's choice, and follows the setting.
 *
 * "changed" says that the getters may have other answers, or that the state of a connection has changed. */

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

/* The machine to run on, also while it is not connected. */
Machine *studio_device_chooser_get_machine (StudioDeviceChooser *self);

/* What a request names as its device. It is NULL only where this machine is chosen and shows no device. */
const char *studio_device_chooser_get_query (StudioDeviceChooser *self);

/* Whether no device is shown, but one may yet come without connecting. */
gboolean studio_device_chooser_is_looking (StudioDeviceChooser *self);

/* The window of Build on All Devices: which devices accept the code, and each device's log. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/job-window.h"

#define STUDIO_TYPE_ALL_DEVICES (studio_all_devices_get_type ())
G_DECLARE_FINAL_TYPE (StudioAllDevices, studio_all_devices, STUDIO, ALL_DEVICES, StudioJobWindow)

/* Starts the builds. Closing the window stops them. */
void studio_all_devices_present (GtkWindow *parent, StudioProject *project);

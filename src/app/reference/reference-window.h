/* The reference: the first steps in each language side by side, OpenCL's versions, CUDA's terms, closing exercises. */

#pragma once

#include "app/widgets/dialog-window.h"
#include "engine/devices/device.h"

#define STUDIO_TYPE_REFERENCE_WINDOW (studio_reference_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioReferenceWindow, studio_reference_window, STUDIO, REFERENCE_WINDOW, StudioDialogWindow)

StudioReferenceWindow *studio_reference_window_new (GtkWindow *parent);

/* Marks the versions' features with what @device has. It may be NULL. */
void studio_reference_window_set_device (StudioReferenceWindow *self, const Device *device);

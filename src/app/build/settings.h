/* The Build Settings dialog. Each change goes into the project's experiment at once. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/dialog-window.h"

#define STUDIO_TYPE_BUILD_SETTINGS (studio_build_settings_get_type ())
G_DECLARE_FINAL_TYPE (StudioBuildSettings, studio_build_settings, STUDIO, BUILD_SETTINGS, StudioDialogWindow)

/* @device, whose built-in kernels are offered, may be NULL. */
void studio_build_settings_present (GtkWindow *parent, StudioProject *project, const Device *device);

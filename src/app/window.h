/* The main window: it puts the panels together, and passes its actions on. */

#pragma once

#include "app/workspace.h"

#define STUDIO_TYPE_WINDOW (studio_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioWindow, studio_window, STUDIO, WINDOW, AdwApplicationWindow)

StudioWindow *studio_window_new (GtkApplication *application, Engine *engine, GSettings *settings);
void studio_window_use_device (StudioWindow *self, const char *device_id);
StudioWorkspace *studio_window_get_workspace (StudioWindow *self);

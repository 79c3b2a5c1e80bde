/* The Tools window: the platforms, each with its context and devices, beside the pages about them. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_TOOLS_WINDOW (studio_tools_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioToolsWindow, studio_tools_window, STUDIO, TOOLS_WINDOW, AdwApplicationWindow)

/* Starts @engine, and fills as its drivers answer. @application may be NULL. */
GtkWindow *studio_tools_window_new (GtkApplication *application, Engine *engine);

/* Selects the device with this id, now or as soon as its driver has answered. */
void studio_tools_window_show_device (GtkWindow *window, const char *device_id);

void studio_tools_window_show_doctor (GtkWindow *window, const char *machine); /* NULL is this machine */
void studio_tools_window_show_benchmark (GtkWindow *window);

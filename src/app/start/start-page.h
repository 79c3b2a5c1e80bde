/* What the window shows while no file is open: the course, the devices, templates, recent files and the examples. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_START_PAGE (studio_start_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioStartPage, studio_start_page, STUDIO, START_PAGE, AdwBin)

/* It has the Doctor examine this machine. */
GtkWidget *studio_start_page_new (Engine *engine, GSettings *settings);

/* A project's sliders, and the controls that add one and turn auto-run on. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_LIVE_PANEL (studio_live_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioLivePanel, studio_live_panel, STUDIO, LIVE_PANEL, AdwBin)

/* The controls, for the caller to place beside the status. */
GtkWidget *studio_live_panel_get_controls (StudioLivePanel *self);

/* Shows the sliders of @project, which may be NULL. A slider of the previous project stops playing. */
void studio_live_panel_show (StudioLivePanel *self, StudioProject *project);

/* The diagram of a project's range, with a choice of step and a line for the ids. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_RANGE_PANEL (studio_range_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioRangePanel, studio_range_panel, STUDIO, RANGE_PANEL, AdwBin)

/* NULL empties it. While @project has no plan, its last one stays. */
void studio_range_panel_show (StudioRangePanel *self, StudioProject *project);

/* The steps, kernels, ranges, arguments, loops and params of a project. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

#define STUDIO_TYPE_RUN_PANEL (studio_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioRunPanel, studio_run_panel, STUDIO, RUN_PANEL, GtkBox)

/* Shows @project, which may be NULL, as it is now. Fields that are still wanted keep their focus and cursor. */
void studio_run_panel_show (StudioRunPanel *self, StudioProject *project);

/* Runs a project on several devices, or with two kernels, and lists where the buffers differ. */

#pragma once

#include "app/project/project.h"
#include "app/viewer/viewer.h"
#include "app/widgets/job-window.h"

#define STUDIO_TYPE_COMPARE_WINDOW (studio_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioCompareWindow, studio_compare_window, STUDIO, COMPARE_WINDOW, StudioJobWindow)

/* The window hides when it shows a difference in @viewer. Presented again for the same @project, it is unchanged. */
void studio_compare_window_present (GtkWindow *parent, StudioProject *project, StudioViewer *viewer);

/* Times a project's run until the median is stable, and shows its steps, timeline, history and share of the peak. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/job-window.h"

#define STUDIO_TYPE_MEASURE_WINDOW (studio_measure_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioMeasureWindow, studio_measure_window, STUDIO, MEASURE_WINDOW, StudioJobWindow)

/* Starts measuring. There is one such window; one for another project is replaced. */
void studio_measure_window_present (GtkWindow *parent, StudioProject *project);

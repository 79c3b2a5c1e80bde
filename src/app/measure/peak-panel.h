/* How close a measured step comes to its device's peak, with the fields for the step's bytes and operations. Enter in
 * a field activates "job.start", and its button "measure.peak". */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_PEAK_PANEL (studio_peak_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioPeakPanel, studio_peak_panel, STUDIO, PEAK_PANEL, AdwBin)

/* @result has a measurement. Every call names the same @project, which outlives the panel. */
void studio_peak_panel_show (StudioPeakPanel *self, StudioProject *project, Result *result);

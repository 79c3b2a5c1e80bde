/* The page with a project's fields, its sliders, the status line and the viewer. */

#pragma once

#include "app/viewer/viewer.h"
#include "app/widgets/project-view.h"

#define STUDIO_TYPE_RESULTS_PAGE (studio_results_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioResultsPage, studio_results_page, STUDIO, RESULTS_PAGE, StudioProjectView)

/* @machine is the chosen one. Where it @lacks_device, the page offers the Doctor in place of the viewer. */
void studio_results_page_set_machine (StudioResultsPage *self, Machine *machine, gboolean lacks_device);

StudioViewer *studio_results_page_get_viewer (StudioResultsPage *self);

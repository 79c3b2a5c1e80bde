/* The window with the experiment's host program in each language, to read, copy or export. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/job-window.h"

#define STUDIO_TYPE_HOST_CODE (studio_host_code_get_type ())
G_DECLARE_FINAL_TYPE (StudioHostCode, studio_host_code, STUDIO, HOST_CODE, StudioJobWindow)

void studio_host_code_present (GtkWindow *parent, StudioProject *project);

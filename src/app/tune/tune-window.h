/* Searches for the fastest variant of a project, and writes it into the experiment. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/job-window.h"

#define STUDIO_TYPE_TUNE_WINDOW (studio_tune_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioTuneWindow, studio_tune_window, STUDIO, TUNE_WINDOW, StudioJobWindow)

/* There is one such window, since two searches would spoil each other's times. */
void studio_tune_window_present (GtkWindow *parent, StudioProject *project);

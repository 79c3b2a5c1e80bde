/* Edits what a project's buffers should hold after a run, and how their files are read. */

#pragma once

#include "app/project/project.h"
#include "app/widgets/dialog-window.h"

#define STUDIO_TYPE_EXPECTATIONS (studio_expectations_get_type ())
G_DECLARE_FINAL_TYPE (StudioExpectations, studio_expectations, STUDIO, EXPECTATIONS, StudioDialogWindow)

/* Starts at @buffer, which may be NULL. */
void studio_expectations_present (GtkWindow *parent, StudioProject *project, const char *buffer);

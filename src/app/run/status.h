/* The status line under the run panel: what a project's job is doing, or how its last request ended. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

#define STUDIO_TYPE_STATUS (studio_status_get_type ())
G_DECLARE_FINAL_TYPE (StudioStatus, studio_status, STUDIO, STATUS, GtkBox)

/* Follows @project, which may be NULL. Given the chosen @machine, it also describes the connection; call it again when
 * that changes. */
void studio_status_show (StudioStatus *self, StudioProject *project, Machine *machine);

/* Puts @controls at the end of the line, or below a long message. */
void studio_status_add_controls (StudioStatus *self, GtkWidget *controls);

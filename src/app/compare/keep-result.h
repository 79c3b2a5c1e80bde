/* The command Keep This Result as Expected: saves a run's buffers as the values that later runs must give. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

/* Whether the last thing that @project did was a whole run, whose check of bounds has ended without a finding.
 * @project may be NULL. */
gboolean keep_result_is_possible (StudioProject *project);

/* Makes each buffer that this run changed its own expectation, and runs again. It asks before it replaces one. */
void keep_result_start (GtkWidget *window, StudioProject *project);

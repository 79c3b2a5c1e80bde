/* Draws a launch's work-items as squares, coloured by work-group. The pointer and the arrow keys pick one.
 *
 * "described" (const char *text) gives the ids of that one, or else the sizes. */

#pragma once

#include <gtk/gtk.h>

#include "engine/result/plan.h"

#define STUDIO_TYPE_RANGE_DIAGRAM (studio_range_diagram_get_type ())
G_DECLARE_FINAL_TYPE (StudioRangeDiagram, studio_range_diagram, STUDIO, RANGE_DIAGRAM, GtkWidget)

/* NULL empties it. */
void studio_range_diagram_show (StudioRangeDiagram *self, const PlanStep *step);

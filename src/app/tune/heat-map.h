/* The speed of trials over any two of the things that vary. A cell stands for its fastest trial. */

#pragma once

#include <gtk/gtk.h>

#include "engine/tune/tune.h"

#define STUDIO_TYPE_HEAT_MAP (studio_heat_map_get_type ())
G_DECLARE_FINAL_TYPE (StudioHeatMap, studio_heat_map, STUDIO, HEAT_MAP, GtkBox)

/* Shows the TuneTrials in @trials, which is kept, and which may grow. Call it again whenever it has changed. */
void studio_heat_map_show (StudioHeatMap *self, GPtrArray *trials);

/* A roofline chart: a step's speed against its operations per byte, under its device's limits, on log axes. */

#pragma once

#include <gtk/gtk.h>

#include "engine/timing/throughput.h"

#define STUDIO_TYPE_ROOFLINE (studio_roofline_get_type ())
G_DECLARE_FINAL_TYPE (StudioRoofline, studio_roofline, STUDIO, ROOFLINE, GtkWidget)

/* Draws the roof if the peaks are known, and the point if the operations are. */
void studio_roofline_show (StudioRoofline *self, const Throughput *throughput);

/* What the heat map's horizontal or vertical axis can show: one of the things that the tuner varies (a TuneAxis), or
 * one dimension of the work-group size. */

#pragma once

#include "engine/tune/tune.h"

typedef struct
{
  char *label;
  GPtrArray *values; /* of text to show */
  guint axis;
  int *places; /* for each value of the axis, its place in @values, or -1 */
} MapAxis;

/* Of MapAxis. Those that make the best map come first. */
GPtrArray *map_axes_list (const TuneSpace *space);

/* The place of @trial's value, or -1 where it has none. */
int map_axis_locate (const MapAxis *self, const TuneTrial *trial);

/* The value at @place as it is shown: "16 × 8" for a work-group size. */
char *map_axis_format_value (const TuneAxis *axis, guint place);

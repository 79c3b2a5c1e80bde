/* The colours of charts. They suit light and dark backgrounds. */

#pragma once

#include <gtk/gtk.h>

#define COLOR_OF_NAN 0xff00ff
#define COLOR_OF_INFINITY 0x00d5e0

typedef enum
{
  COLOR_MAP_GREY,
  COLOR_MAP_VIRIDIS,
  COLOR_MAP_INFERNO,
  COLOR_MAP_DIVERGING, /* blue, white and red, for a range with zero in its middle */
} ColorMap;

/* @rgb is 0xRRGGBB. */
GdkRGBA color_from_rgb (guint32 rgb);

/* There are sixteen, and then they repeat. */
GdkRGBA color_of_series (guint series);

/* The colour at @share, from 0 to 1. */
GdkRGBA color_map_get (ColorMap map, double share);

/* A scale from values to pixels, and round numbers to mark on it. */

#pragma once

#include <glib.h>

#define AXIS_MAX_TICKS 64

typedef struct
{
  double from, to;   /* values, with from < to */
  double start, end; /* the pixels where they lie */
  gboolean is_log;   /* then from > 0 */
  gboolean is_whole; /* only integers are marked */
} Axis;

typedef struct
{
  double value;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} Tick;

/* Makes a linear axis cover @min to @max, which may be equal, and @margin of that span more on each side. */
void axis_cover (Axis *self, double min, double max, double margin);

double axis_get_pixel (const Axis *self, double value);

/* Multiples of 1, 2 or 5 times a power of ten, or powers of ten on a log axis, at least @spacing pixels apart. Returns
 * how many there are. */
guint axis_get_ticks (const Axis *self, double spacing, Tick ticks[AXIS_MAX_TICKS]);

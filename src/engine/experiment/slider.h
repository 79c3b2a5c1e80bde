/* A value of [sliders]: how a param can be dragged and played, as in "1 to 500 step 5 log play 30". */

#pragma once

#include <glib.h>

typedef struct
{
  double min, max;
  double step;         /* 0 for none */
  double speed;        /* of play, in units a second; 0 where it does not play */
  gboolean is_log;     /* equal distances are equal ratios */
  gboolean is_integer; /* the ends and the step are written as integers */

  /* How the pointer on a picture moves the param. The picture's height spans @across of it from left to right, or @down
   * from top to bottom, divided by the param that @is_zoom, which the wheel multiplies. */
  double across, down;
  gboolean is_zoom;
} Slider;

gboolean slider_parse (const char *text, Slider *self, GError **error);

/* The text of a slider to start with, for a param of this name and value. */
char *slider_suggest (const char *name, double value, gboolean is_integer);

/* A position runs from 0 to 1. A value beyond an end lies at that end. */
double slider_get_position (const Slider *self, double value);
double slider_get_value (const Slider *self, double position);

/* The value after playing for @seconds from @value. Past the end, it wraps round to the start. */
double slider_advance (const Slider *self, double value, double seconds);

/* The text for the param: the step nearest to @value, with no more digits than a drag can tell apart. */
char *slider_format (const Slider *self, double value);

/* Likewise, but with no regard to the step, and with the digits to tell @precision. */
char *slider_format_finely (const Slider *self, double value, double precision);

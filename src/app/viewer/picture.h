/* An array seen as pixels. Scalars are grey, from their least value to their greatest. Vectors of 2, 3 and 4 are red,
 * green, blue and alpha. Any other element shows its first component. NaN is magenta. */

#pragma once

#include "array/statistics.h"

typedef struct
{
  const Array *array; /* borrowed */
  gsize width, height;
  guint n_channels;
  double black, white; /* the values at the ends of each channel's scale */
} Picture;

/* Red, green, blue and alpha, premultiplied. */
typedef struct
{
  guint8 channels[4];
} Pixel;

/* A part of a picture, as a screen shows it. */
typedef struct
{
  double left, top; /* in the picture's pixels */
  double step;      /* the picture's pixels for each of the screen's */
  int width, height;
} PictureRegion;

/* A vector is folded into rows, of which the last may be short. A volume has its slices one below the other. */
void picture_init (Picture *self, const Array *array, const Statistics *statistics);

/* The element at a point; FALSE where there is none. */
gboolean picture_find_element (const Picture *self, double x, double y, gsize *index);

/* The region's Pixels, row by row. The time that it takes depends on their number, not on the array's size. */
GBytes *picture_render (const Picture *self, const PictureRegion *region);

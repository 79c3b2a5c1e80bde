/* An array seen as pixels: one component through a colour map, or two to four as red, green, blue and alpha. NaN and
 * infinities have colours of their own. */

#pragma once

#include "app/charts/colors.h"
#include "array/array-file.h"

typedef struct
{
  const Array *array; /* borrowed */
  gsize width, height, depth, slice;
  guint component, n_channels; /* the first that is shown, and how many */
  ColorMap map;
  double low, high; /* the values at the ends of each channel's scale */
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

/* Whether the components of @type can be the channels of a colour. */
gboolean picture_has_colors (const ElementType *type);

/* A new reference to @array; but scalars of the shape HxWx3 or HxWx4, as NumPy keeps a photo, become HxW colours. */
Array *picture_gather_channels (Array *array);

/* Shows the first slice of one @component, or of all where that is negative. A vector is folded into rows, of which the
 * last may be short. */
void picture_init (Picture *self, const Array *array, int component);

/* Sets @low and @high for finite values from @min to @max, by the same rules as when a buffer is saved as a picture. */
void picture_choose_range (Picture *self, PictureRange range, double min, double max);

/* The element at a point; FALSE where there is none. */
gboolean picture_find_element (const Picture *self, double x, double y, gsize *index);

/* The region's Pixels, row by row. The time that it takes depends on their number, not on the array's size. */
GBytes *picture_render (const Picture *self, const PictureRegion *region);

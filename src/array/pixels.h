/* The decoded samples of a PNG or JPEG picture, and their conversion to and from an array. */

#pragma once

#include "array/array-file.h"

typedef struct
{
  gsize width, height;
  guint n_channels; /* grey, grey and alpha, RGB or RGBA */
  Scalar sample;    /* uchar, or ushort in the host's byte order */
  guint8 *samples;  /* owned; row by row */
} Pixels;

void pixels_clear (Pixels *self);
gsize pixels_get_row_size (const Pixels *self);

/* Allocates the samples, unless the picture is too large or cannot become an array of @type. @name is for messages. */
gboolean pixels_prepare (Pixels *self, const char *name, const ElementType *type, const ReadOptions *options,
                         GError **error);
Array *pixels_to_array (const Pixels *self, const char *name, const ElementType *type, const ReadOptions *options,
                        GError **error);

/* Fills in all but the samples, or refuses an array that is no picture. */
gboolean pixels_describe (Pixels *self, const Array *array, GError **error);

/* Fills in all of @self. Says in @note how the values were scaled or clamped, if they were. */
gboolean pixels_from_array (Pixels *self, const Array *array, PictureRange range, GString *note, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pixels, pixels_clear)

/* The format of an image's pixels, written as "rgba-unorm8": the order of the channels, and their type. */

#pragma once

#include "array/element-type.h"
#include "engine/source/usage.h"

/* OpenCL's constants. The order is 0 for what is no image. */
typedef struct
{
  guint order, type;
} ImageFormat;

/* Also takes OpenCL's names: "CL_RGBA CL_UNORM_INT8". */
gboolean image_format_parse (const char *text, ImageFormat *format, GError **error);
char *image_format_to_string (ImageFormat self);

/* A pixel as it is stored: uchar4 for rgba-unorm8. */
const ElementType *image_format_get_pixel (ImageFormat self);

/* Which of read_imagef, read_imagei and read_imageui suits it. */
PixelKind image_format_get_kind (ImageFormat self);

/* OpenCL's own names for its two constants: "CL_RGBA" and "CL_UNORM_INT8". */
const char *image_format_get_order_name (ImageFormat self);
const char *image_format_get_type_name (ImageFormat self);

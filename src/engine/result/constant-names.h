/* OpenCL's own names for the constants in an image format and in a sampler: "CL_RGBA", "CL_FILTER_LINEAR". */

#pragma once

#include "engine/result/image-format.h"

const char *image_format_get_order_name (ImageFormat self);
const char *image_format_get_type_name (ImageFormat self);

/* For a filter or an addressing mode. */
const char *sampler_get_name (guint value);

/* How a result's buffers become pictures, in the viewer and in files. */

#pragma once

#include "array/array-file.h"
#include "engine/result/result.h"

/* PICTURE_CLAMPED where the experiment reads a picture, and else PICTURE_BY_TYPE. */
PictureRange result_get_picture_range (const Result *self);

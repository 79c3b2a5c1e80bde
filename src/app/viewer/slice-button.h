/* A button that names a buffer's type and shape. Its popover lets the user view the bytes as another type, offset or
 * shape. It emits "changed" when those fields give a slice that fits the buffer. */

#pragma once

#include <adwaita.h>

#include "array/slice.h"

#define STUDIO_TYPE_SLICE_BUTTON (studio_slice_button_get_type ())
G_DECLARE_FINAL_TYPE (StudioSliceButton, studio_slice_button, STUDIO, SLICE_BUTTON, AdwBin)

/* @slice is the user's choice for @whole. The fields follow it when they are next opened. NULL lets go of the array. */
void studio_slice_button_set (StudioSliceButton *self, Array *whole, const Slice *slice);
const Slice *studio_slice_button_get_slice (StudioSliceButton *self);

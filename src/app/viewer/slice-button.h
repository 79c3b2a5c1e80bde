/* Names the type and shape on view, and opens the fields that choose another. It emits "changed" for a slice that fits.
 */

#pragma once

#include <adwaita.h>

#include "array/slice.h"

#define STUDIO_TYPE_SLICE_BUTTON (studio_slice_button_get_type ())
G_DECLARE_FINAL_TYPE (StudioSliceButton, studio_slice_button, STUDIO, SLICE_BUTTON, AdwBin)

/* @slice is the user's choice for @whole. The fields follow it when they are next opened. NULL lets go of the array. */
void studio_slice_button_set (StudioSliceButton *self, Array *whole, const Slice *slice);
const Slice *studio_slice_button_get_slice (StudioSliceButton *self);

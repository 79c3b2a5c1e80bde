/* A buffer as a picture that can be zoomed and panned. Only the part in view becomes a texture. */

#pragma once

#include "app/viewer/canvas-view.h"

#define STUDIO_TYPE_IMAGE_VIEW (studio_image_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioImageView, studio_image_view, STUDIO, IMAGE_VIEW, StudioCanvasView)

/* Whether @array has the shape of a picture, rather than of a table of numbers. */
gboolean studio_image_view_suits (const Array *array);

/* The button and popover that choose an image's component, colour map and range. Emits "changed". */

#pragma once

#include <adwaita.h>

#include "app/viewer/picture.h"

#define STUDIO_TYPE_IMAGE_OPTIONS (studio_image_options_get_type ())
G_DECLARE_FINAL_TYPE (StudioImageOptions, studio_image_options, STUDIO, IMAGE_OPTIONS, AdwBin)

GtkDropDown *studio_image_options_get_chooser (StudioImageOptions *self);

/* The user's choice of map is kept apart for values and for differences, which start with the diverging one. */
void studio_image_options_set_difference (StudioImageOptions *self, gboolean is_difference);

/* Gives @picture its map, and its range: the user's where that is valid, or else one for values from @min to @max.
 * @usual is the result's rule. */
void studio_image_options_apply (StudioImageOptions *self, Picture *picture, PictureRange usual, double min,
                                 double max);

#pragma once

#include "opcl/mem-object.h"

G_BEGIN_DECLS

/**
 * OpclImage:
 *
 * Pixels in one, two or three dimensions, which a kernel takes as `image1d_t`, `image2d_t` or `image3d_t`.
 */
#define OPCL_TYPE_IMAGE (opcl_image_get_type ())
G_DECLARE_FINAL_TYPE (OpclImage, opcl_image, OPCL, IMAGE, OpclMemObject)

/* A depth of 0 makes a 2D image; a height of 0 as well, a 1D one. */
OpclImage *opcl_image_new (OpclContext *context, cl_mem_flags flags, cl_image_format format, gsize width, gsize height,
                           gsize depth, GError **error);
cl_image_format opcl_image_get_format (OpclImage *self);
gsize opcl_image_get_width (OpclImage *self);
gsize opcl_image_get_height (OpclImage *self);
gsize opcl_image_get_depth (OpclImage *self);
gboolean opcl_image_read (OpclImage *self, gpointer pixels, gsize size, GError **error);
gboolean opcl_image_write (OpclImage *self, gconstpointer pixels, gsize size, GError **error);

G_END_DECLS

#include "opcl/private.h"

struct _OpclImage
{
  OpclMemObject parent_instance;
  cl_image_format format;
  cl_image_desc shape;
};

G_DEFINE_FINAL_TYPE (OpclImage, opcl_image, OPCL_TYPE_MEM_OBJECT)

static void
opcl_image_class_init (OpclImageClass *klass)
{
  OPCL_MEM_OBJECT_CLASS (klass)->kind = "image";
}

static void
opcl_image_init (OpclImage *self)
{
}

static cl_mem
create (OpclImage *self, OpclContext *context, cl_mem_flags flags, GError **error)
{
  const cl_image_desc *shape = &self->shape;
  cl_context raw = opcl_context_get_handle (context);
  cl_int status;
  cl_mem handle;

  if (opcl_platform_get_version (opcl_context_get_platform (context)) >= 120)
    {
      handle = clCreateImage (raw, flags, &self->format, shape, NULL, &status);
      return opcl_check (status, "clCreateImage", error) ? handle : NULL;
    }
  if (shape->image_type == CL_MEM_OBJECT_IMAGE2D)
    {
      handle = clCreateImage2D (raw, flags, &self->format, shape->image_width, shape->image_height, 0, NULL, &status);
      return opcl_check (status, "clCreateImage2D", error) ? handle : NULL;
    }
  if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
    {
      handle = clCreateImage3D (raw, flags, &self->format, shape->image_width, shape->image_height, shape->image_depth,
                                0, 0, NULL, &status);
      return opcl_check (status, "clCreateImage3D", error) ? handle : NULL;
    }

  opcl_fail (error, CL_INVALID_OPERATION, _ ("1D images need OpenCL 1.2. Use a 2D image with a height of 1."));
  return NULL;
}

/**
 * opcl_image_new: (skip)
 * @context: an open context
 * @flags: (type guint64): such as `CL_MEM_READ_ONLY`; 0 for no restriction
 * @format: the order and type of the channels
 * @width: in pixels
 * @height: in pixels; 0 for a 1D image
 * @depth: in pixels; 0 for a 1D or 2D image
 * @error: return location for an error
 *
 * Makes an image.
 *
 * Returns: (transfer full): a new image, with undefined contents
 */
OpclImage *
opcl_image_new (OpclContext *context, cl_mem_flags flags, cl_image_format format, gsize width, gsize height,
                gsize depth, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context), NULL);

  if (!opcl_context_check_open (context, error))
    return NULL;

  g_autoptr (OpclImage) self = g_object_new (OPCL_TYPE_IMAGE, NULL);
  self->format = format;
  self->shape = (cl_image_desc){ CL_MEM_OBJECT_IMAGE1D, width, height, depth };
  if (depth > 0)
    self->shape.image_type = CL_MEM_OBJECT_IMAGE3D;
  else if (height > 0)
    self->shape.image_type = CL_MEM_OBJECT_IMAGE2D;

  cl_mem handle = create (self, context, flags, error);
  if (handle == NULL || !opcl_mem_object_adopt (OPCL_MEM_OBJECT (self), context, handle, error))
    return NULL;
  return g_steal_pointer (&self);
}

/**
 * opcl_image_get_format: (skip)
 * @self: an #OpclImage
 *
 * Gives the format that the image was made with.
 *
 * Returns: the order and type of the channels
 */
cl_image_format
opcl_image_get_format (OpclImage *self)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self), (cl_image_format){ 0 });

  return self->format;
}

/**
 * opcl_image_get_width:
 * @self: an #OpclImage
 *
 * Gives the image's size along x.
 *
 * Returns: the width in pixels
 */
gsize
opcl_image_get_width (OpclImage *self)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self), 0);

  return self->shape.image_width;
}

/**
 * opcl_image_get_height:
 * @self: an #OpclImage
 *
 * Gives the image's size along y.
 *
 * Returns: the height in pixels; 0 for a 1D image
 */
gsize
opcl_image_get_height (OpclImage *self)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self), 0);

  return self->shape.image_height;
}

/**
 * opcl_image_get_depth:
 * @self: an #OpclImage
 *
 * Gives the image's size along z.
 *
 * Returns: the depth in pixels; 0 for a 1D or 2D image
 */
gsize
opcl_image_get_depth (OpclImage *self)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self), 0);

  return self->shape.image_depth;
}

gboolean
opcl_image_get_packed_size (OpclImage *self, gsize *size, GError **error)
{
  const OpclAllocation *allocation = opcl_mem_object_get_allocation (OPCL_MEM_OBJECT (self), error);
  gsize pixel_size;

  if (allocation == NULL
      || !opcl_check (clGetImageInfo (allocation->handle, CL_IMAGE_ELEMENT_SIZE, sizeof pixel_size, &pixel_size, NULL),
                      "clGetImageInfo", error))
    return FALSE;

  *size = self->shape.image_width * MAX (self->shape.image_height, 1) * MAX (self->shape.image_depth, 1) * pixel_size;
  return TRUE;
}

/* Exactly one of @into and @from is given. */
static gboolean
transfer (OpclImage *self, gpointer into, gconstpointer from, gsize size, GError **error)
{
  cl_command_queue queue = opcl_mem_object_get_queue (OPCL_MEM_OBJECT (self), error);
  cl_mem handle = opcl_mem_object_get_handle (OPCL_MEM_OBJECT (self));
  const gsize origin[3] = { 0 };
  const gsize region[3] = { self->shape.image_width, MAX (self->shape.image_height, 1),
                            MAX (self->shape.image_depth, 1) };
  gsize needed;

  if (queue == NULL || !opcl_image_get_packed_size (self, &needed, error))
    return FALSE;
  if (size != needed)
    return opcl_fail (error, CL_INVALID_VALUE, _ ("The pixels of the image take %zu bytes, not %zu."), needed, size);

  if (into != NULL)
    return opcl_check (clEnqueueReadImage (queue, handle, CL_TRUE, origin, region, 0, 0, into, 0, NULL, NULL),
                       "clEnqueueReadImage", error);
  return opcl_check (clEnqueueWriteImage (queue, handle, CL_TRUE, origin, region, 0, 0, from, 0, NULL, NULL),
                     "clEnqueueWriteImage", error);
}

/**
 * opcl_image_read: (skip)
 * @self: an #OpclImage
 * @pixels: where the rows go, with no padding
 * @size: of all the pixels, in bytes
 * @error: return location for an error
 *
 * Reads the whole image.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_image_read (OpclImage *self, gpointer pixels, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self) && pixels != NULL, FALSE);

  return transfer (self, pixels, NULL, size, error);
}

/**
 * opcl_image_write:
 * @self: an #OpclImage
 * @pixels: (array length=size) (element-type guint8): the rows, with no padding
 * @size: of all the pixels, in bytes
 * @error: return location for an error
 *
 * Writes the whole image.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_image_write (OpclImage *self, gconstpointer pixels, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self) && (pixels != NULL || size == 0), FALSE);

  return transfer (self, NULL, pixels, size, error);
}

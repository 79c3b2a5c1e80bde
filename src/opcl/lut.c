#include "opcl/private.h"

struct _OpclLut
{
  OpclBuffer parent_instance;
};

G_STATIC_ASSERT (sizeof (OpclRgb) == sizeof (cl_uchar3));

G_DEFINE_FINAL_TYPE (OpclLut, opcl_lut, OPCL_TYPE_BUFFER)

static void
opcl_lut_class_init (OpclLutClass *klass)
{
  OPCL_MEM_OBJECT_CLASS (klass)->kind = "lut";
}

static void
opcl_lut_init (OpclLut *self)
{
}

/**
 * opcl_lut_new:
 * @context: an open context
 * @colors: (array length=length): the colours to copy in
 * @length: the number of colours
 * @error: return location for an error
 *
 * Makes a look-up table that kernels can read.
 *
 * Returns: (transfer full): a new look-up table, which a kernel takes as `constant uchar3 *` or `global const uchar3 *`
 */
OpclLut *
opcl_lut_new (OpclContext *context, const OpclRgb *colors, gsize length, GError **error)
{
  g_return_val_if_fail (colors != NULL, NULL);

  g_autoptr (OpclLut) self = g_object_new (OPCL_TYPE_LUT, NULL);
  gsize size;

  if (!opcl_elements_multiply (length, sizeof (OpclRgb), &size, error)
      || !opcl_buffer_allocate (OPCL_BUFFER (self), context, CL_MEM_READ_ONLY, size, colors, error))
    return NULL;
  return g_steal_pointer (&self);
}

/**
 * opcl_lut_get_length:
 * @self: an #OpclLut
 *
 * Counts the table's colours.
 *
 * Returns: the number of colours
 */
gsize
opcl_lut_get_length (OpclLut *self)
{
  g_return_val_if_fail (OPCL_IS_LUT (self), 0);

  return opcl_mem_object_get_size (OPCL_MEM_OBJECT (self)) / sizeof (OpclRgb);
}

static gboolean
check_index (OpclLut *self, gsize index, GError **error)
{
  gsize length = opcl_lut_get_length (self);

  return index < length
         || opcl_fail (error, CL_INVALID_VALUE, _ ("Colour %zu is past the end: the length is %zu."), index, length);
}

/**
 * opcl_lut_read_color:
 * @self: an #OpclLut
 * @index: from 0
 * @color: (out caller-allocates): the colour
 * @error: return location for an error
 *
 * Reads one colour.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_lut_read_color (OpclLut *self, gsize index, OpclRgb *color, GError **error)
{
  return check_index (self, index, error)
         && opcl_buffer_read (OPCL_BUFFER (self), index * sizeof *color, color, sizeof *color, error);
}

/**
 * opcl_lut_write_color: (skip)
 * @self: an #OpclLut
 * @index: from 0
 * @color: the colour
 * @error: return location for an error
 *
 * Replaces one colour.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_lut_write_color (OpclLut *self, gsize index, OpclRgb color, GError **error)
{
  return check_index (self, index, error)
         && opcl_buffer_write (OPCL_BUFFER (self), index * sizeof color, &color, sizeof color, error);
}

#pragma once

#include "opcl/buffer.h"

G_BEGIN_DECLS

/**
 * OpclLut:
 *
 * A look-up table: a buffer of RGB colours.
 */
#define OPCL_TYPE_LUT (opcl_lut_get_type ())
G_DECLARE_FINAL_TYPE (OpclLut, opcl_lut, OPCL, LUT, OpclBuffer)

/**
 * OpclRgb:
 * @red: `x` in a kernel
 * @green: `y` in a kernel
 * @blue: `z` in a kernel
 *
 * One colour of a look-up table, laid out as OpenCL C's `uchar3`.
 */
typedef struct
{
  guint8 red;
  guint8 green;
  guint8 blue;

  /*< private >*/
  guint8 padding;
} OpclRgb;

OpclLut *opcl_lut_new (OpclContext *context, const OpclRgb *colors, gsize length, GError **error);
gsize opcl_lut_get_length (OpclLut *self);
gboolean opcl_lut_read_color (OpclLut *self, gsize index, OpclRgb *color, GError **error);
gboolean opcl_lut_write_color (OpclLut *self, gsize index, OpclRgb color, GError **error);

G_END_DECLS

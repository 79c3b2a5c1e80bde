/* Pictures often have the wrong extension, so their first byte picks the decoder. */

#include "array/formats.h"

#include <glib/gi18n.h>

#include "base/fault.h"

Array *
picture_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error)
{
  g_auto (Pixels) pixels = { 0 };
  guint8 first;
  if (!input_read (input, 0, &first, 1, error))
    return NULL;
  if (first != 0x89 && first != 0xff)
    refuse (error, _ ("\"%s\" is neither a PNG nor a JPEG picture. Save it as one of those."), input->name);
  else if ((first == 0x89 ? png_file_decode : jpeg_file_decode) (input, &pixels, type, options, error))
    return pixels_to_array (&pixels, input->name, type, options, error);
  return NULL;
}

gboolean
picture_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  g_auto (Pixels) pixels = { 0 };
  return pixels_from_array (&pixels, array, range, output->note, error) && png_file_encode (&pixels, output, error);
}

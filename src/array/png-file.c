/* Samples are taken as they are stored: gamma and colour profiles are not applied. */

#include "array/formats.h"

#include <glib/gi18n.h>
#include <png.h>

#include "base/fault.h"

/* Several times as fast as the default, for files that are a little larger. */
#define COMPRESSION_LEVEL 2

typedef struct
{
  const Input *input;
  gsize offset;
  Output *output;
  GError **error;
} Stream;

static void
on_error (png_structp png, const char *message)
{
  Stream *stream = png_get_error_ptr (png);
  if (*stream->error == NULL && stream->input)
    refuse (stream->error, _ ("Picture \"%s\" is damaged (%s). Save or copy it again."), stream->input->name, message);
  else if (*stream->error == NULL)
    refuse (stream->error, _ ("Cannot make the picture: %s."), message);
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png, const char *message)
{
}

static void
on_read (png_structp png, png_bytep data, size_t size)
{
  Stream *stream = png_get_io_ptr (png);
  if (size > stream->input->size - stream->offset
      || !input_read (stream->input, stream->offset, data, size, stream->error))
    png_error (png, _ ("cut short"));
  stream->offset += size;
}

static void
on_write (png_structp png, png_bytep data, size_t size)
{
  Stream *stream = png_get_io_ptr (png);
  if (!output_write (stream->output, data, size, stream->error))
    png_longjmp (png, 1);
}

static gboolean
decode (png_structp png, png_infop info, Pixels *pixels, const ElementType *type, const ReadOptions *options)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  Stream *stream = png_get_error_ptr (png);
  png_set_read_fn (png, stream, on_read);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);

  guint kind = png_get_color_type (png, info);
  gboolean has_alpha = kind & PNG_COLOR_MASK_ALPHA || png_get_valid (png, info, PNG_INFO_tRNS);
  *pixels = (Pixels){ png_get_image_width (png, info), png_get_image_height (png, info),
                      (kind & PNG_COLOR_MASK_COLOR ? 3 : 1) + has_alpha,
                      png_get_bit_depth (png, info) == 16 ? SCALAR_USHORT : SCALAR_UCHAR };
  if (!pixels_prepare (pixels, stream->input->name, type, options, stream->error))
    return FALSE;

  png_set_expand (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  int n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);
  if (png_get_rowbytes (png, info) != pixels_get_row_size (pixels))
    png_error (png, "IHDR");
  for (gsize row = 0; row < n_passes * pixels->height; row++)
    png_read_row (png, pixels->samples + row % pixels->height * pixels_get_row_size (pixels), NULL);
  png_read_end (png, NULL);
  return TRUE;
}

gboolean
png_file_decode (const Input *input, Pixels *pixels, const ElementType *type, const ReadOptions *options,
                 GError **error)
{
  GError *failure = NULL;
  Stream stream = { input, .error = &failure };
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &stream, on_error, on_warning);
  png_infop info = png_create_info_struct (png);
  gboolean ok = decode (png, info, pixels, type, options);
  png_destroy_read_struct (&png, &info, NULL);
  if (!ok)
    g_propagate_error (error, failure);
  return ok;
}

static gboolean
encode (png_structp png, png_infop info, const Pixels *pixels)
{
  static const int kinds[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                               PNG_COLOR_TYPE_RGBA };
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_write_fn (png, png_get_error_ptr (png), on_write, NULL);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_set_IHDR (png, info, pixels->width, pixels->height, pixels->sample == SCALAR_USHORT ? 16 : 8,
                kinds[pixels->n_channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                PNG_FILTER_TYPE_DEFAULT);
  png_write_info (png, info);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gsize row = 0; row < pixels->height; row++)
    png_write_row (png, pixels->samples + row * pixels_get_row_size (pixels));
  png_write_end (png, NULL);
  return TRUE;
}

gboolean
png_file_encode (const Pixels *pixels, Output *output, GError **error)
{
  GError *failure = NULL;
  Stream stream = { .output = output, .error = &failure };
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, &stream, on_error, on_warning);
  png_infop info = png_create_info_struct (png);
  gboolean ok = encode (png, info, pixels);
  png_destroy_write_struct (&png, &info);
  if (!ok)
    g_propagate_error (error, failure);
  return ok;
}

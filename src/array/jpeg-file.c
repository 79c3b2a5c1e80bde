#include "array/formats.h"

#include <glib/gi18n.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include "base/fault.h"

/* Each scan goes over the whole picture. Encoders write about ten. */
#define MAX_SCANS 200

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  const char *name;
  GError **error;
} Decoder;

static void
on_error (j_common_ptr jpeg)
{
  Decoder *self = (Decoder *) jpeg;
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message (jpeg, message);
  refuse (self->error, _ ("Cannot read picture \"%s\" (%s). Save it again, as RGB or grey."), self->name, message);
  longjmp (self->escape, 1);
}

/* After a warning the library would make up the pixels that are missing. */
static void
on_message (j_common_ptr jpeg, int level)
{
  if (level < 0)
    on_error (jpeg);
}

static void
on_progress (j_common_ptr jpeg)
{
  Decoder *self = (Decoder *) jpeg;
  if (self->jpeg.input_scan_number > MAX_SCANS)
    {
      refuse (self->error, _ ("Picture \"%s\" has more than %d scans. Save it again."), self->name, MAX_SCANS);
      longjmp (self->escape, 1);
    }
}

static gboolean
decode (Decoder *self, GBytes *file, Pixels *pixels, const ElementType *type, const ReadOptions *options)
{
  if (setjmp (self->escape))
    return FALSE;

  struct jpeg_decompress_struct *jpeg = &self->jpeg;
  jpeg_create_decompress (jpeg);
  jpeg->progress = &self->progress;
  jpeg_mem_src (jpeg, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  jpeg_read_header (jpeg, TRUE);
  *pixels = (Pixels){ jpeg->image_width, jpeg->image_height, jpeg->num_components == 1 ? 1 : 3, SCALAR_UCHAR };
  if (!pixels_prepare (pixels, self->name, type, options, self->error))
    return FALSE;

  jpeg->out_color_space = pixels->n_channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_start_decompress (jpeg);
  while (jpeg->output_scanline < pixels->height)
    jpeg_read_scanlines (jpeg, &(JSAMPROW){ pixels->samples + jpeg->output_scanline * pixels_get_row_size (pixels) },
                         1);
  return TRUE;
}

gboolean
jpeg_file_decode (const Input *input, Pixels *pixels, const ElementType *type, const ReadOptions *options,
                  GError **error)
{
  g_autoptr (Array) file = raw_read (input, element_type_get (SCALAR_UCHAR, 1), &(ReadOptions){ NULL }, error);
  if (file == NULL)
    return FALSE;

  Decoder self = { .progress.progress_monitor = on_progress, .name = input->name, .error = error };
  self.jpeg.err = jpeg_std_error (&self.errors);
  self.errors.error_exit = on_error;
  self.errors.emit_message = on_message;
  gboolean ok = decode (&self, file->bytes, pixels, type, options);
  jpeg_destroy_decompress (&self.jpeg);
  return ok;
}

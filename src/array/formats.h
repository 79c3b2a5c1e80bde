/* The readers and writers behind array-file.h. @options is never NULL here. */

#pragma once

#include "array/array-file.h"
#include "array/file-io.h"
#include "array/pixels.h"

Array *npy_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean npy_write (const Array *array, PictureRange range, Output *output, GError **error);

Array *raw_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean raw_write (const Array *array, PictureRange range, Output *output, GError **error);

Array *csv_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean csv_write (const Array *array, PictureRange range, Output *output, GError **error);
gboolean tsv_write (const Array *array, PictureRange range, Output *output, GError **error);
gboolean txt_write (const Array *array, PictureRange range, Output *output, GError **error);

Array *picture_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean picture_write (const Array *array, PictureRange range, Output *output, GError **error);

/* These refuse a picture that is no use as @type before they decode it. */
gboolean png_file_decode (const Input *input, Pixels *pixels, const ElementType *type, const ReadOptions *options,
                          GError **error);
gboolean jpeg_file_decode (const Input *input, Pixels *pixels, const ElementType *type, const ReadOptions *options,
                           GError **error);
gboolean png_file_encode (const Pixels *pixels, Output *output, GError **error);

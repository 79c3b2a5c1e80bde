/* The readers and writers behind array-file.h. @options is never NULL here. */

#pragma once

#include "array/array-file.h"
#include "array/file-io.h"

Array *npy_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean npy_write (const Array *array, Output *output, GError **error);

Array *raw_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
gboolean raw_write (const Array *array, Output *output, GError **error);

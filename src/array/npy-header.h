/* What the header of a NumPy file says about the data after it. */

#pragma once

#include "array/file-io.h"
#include "array/scalar.h"

#define NPY_MAGIC "\x93NUMPY"
#define NPY_MAGIC_SIZE 6
#define NPY_NATIVE_ORDER (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>')

/* NumPy's own limit. */
#define NPY_MAX_AXES 64

/* One number in an item of the file. A complex item has two, and a record any number. */
typedef struct
{
  Scalar scalar;
  gboolean is_long_double; /* in place of @scalar */
  gboolean is_swapped;     /* in the other byte order than this machine's */
  gsize offset, size;
  const char *name; /* in a record: "mass" or "position.x", the same for all of an array */
} NpyField;

typedef struct
{
  GArray *fields; /* of NpyField */
  GStringChunk *names;
  gboolean is_record;
  gboolean is_fortran_order;
  guint n_axes;
  gsize axes[NPY_MAX_AXES];
  gsize n_items, item_size;
  gsize data_offset;
} NpyHeader;

/* Refuses a file that holds no numbers, or not as many bytes as its header says. */
NpyHeader *npy_header_read (const Input *input, GError **error);
void npy_header_free (NpyHeader *self);

/* NumPy's letter for the kind of number: 'i', 'u' or 'f'. */
char npy_get_kind (Scalar scalar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NpyHeader, npy_header_free)

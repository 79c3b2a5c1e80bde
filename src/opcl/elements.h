#pragma once

#include "opcl/buffer.h"

G_BEGIN_DECLS

/**
 * OpclElementType:
 * @OPCL_CHAR: a signed integer of 8 bits
 * @OPCL_UCHAR: an unsigned integer of 8 bits
 * @OPCL_SHORT: a signed integer of 16 bits
 * @OPCL_USHORT: an unsigned integer of 16 bits
 * @OPCL_INT: a signed integer of 32 bits
 * @OPCL_UINT: an unsigned integer of 32 bits
 * @OPCL_LONG: a signed integer of 64 bits
 * @OPCL_ULONG: an unsigned integer of 64 bits
 * @OPCL_FLOAT: a floating-point number of 32 bits
 * @OPCL_DOUBLE: a floating-point number of 64 bits
 * @OPCL_COMPLEX_FLOAT: two of `float`
 * @OPCL_COMPLEX_DOUBLE: two of `double`
 *
 * What an array, vector or matrix holds. A complex number is its real part and then its imaginary part, as in C's
 * `float complex` and OpenCL C's `float2`.
 */
typedef enum
{
  OPCL_CHAR,
  OPCL_UCHAR,
  OPCL_SHORT,
  OPCL_USHORT,
  OPCL_INT,
  OPCL_UINT,
  OPCL_LONG,
  OPCL_ULONG,
  OPCL_FLOAT,
  OPCL_DOUBLE,
  OPCL_COMPLEX_FLOAT,
  OPCL_COMPLEX_DOUBLE,
} OpclElementType;

/**
 * OpclMatrix:
 * @type: of each element
 * @rows: the number of rows
 * @columns: the number of columns
 * @data: the elements, row after row
 *
 * Describes a matrix in host memory, which stays the caller's.
 */
typedef struct
{
  OpclElementType type;
  gsize rows;
  gsize columns;
  gpointer data;
} OpclMatrix;

gsize opcl_element_type_get_size (OpclElementType type);

gboolean opcl_buffer_read_array (OpclBuffer *self, gsize offset, OpclElementType type, gpointer array, gsize length,
                                 gsize first, gsize count, GError **error);
gboolean opcl_buffer_write_array (OpclBuffer *self, gsize offset, OpclElementType type, gconstpointer array,
                                  gsize length, gsize first, gsize count, GError **error);
gboolean opcl_buffer_read_vector (OpclBuffer *self, gsize offset, GArray *vector, gsize first, gsize count,
                                  GError **error);
gboolean opcl_buffer_write_vector (OpclBuffer *self, gsize offset, GArray *vector, gsize first, gsize count,
                                   GError **error);
gboolean opcl_buffer_read_matrix (OpclBuffer *self, gsize offset, const OpclMatrix *matrix, gsize first, gsize count,
                                  GError **error);
gboolean opcl_buffer_write_matrix (OpclBuffer *self, gsize offset, const OpclMatrix *matrix, gsize first, gsize count,
                                   GError **error);

G_END_DECLS

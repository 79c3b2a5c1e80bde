#include "opcl/private.h"

static const gsize element_sizes[] = {
  [OPCL_CHAR] = 1,  [OPCL_UCHAR] = 1,  [OPCL_SHORT] = 2,         [OPCL_USHORT] = 2,
  [OPCL_INT] = 4,   [OPCL_UINT] = 4,   [OPCL_LONG] = 8,          [OPCL_ULONG] = 8,
  [OPCL_FLOAT] = 4, [OPCL_DOUBLE] = 8, [OPCL_COMPLEX_FLOAT] = 8, [OPCL_COMPLEX_DOUBLE] = 16,
};

/**
 * opcl_element_type_get_size:
 * @type: an element type
 *
 * Gives the size that the type has both in C and in OpenCL C.
 *
 * Returns: the size of one element, in bytes
 */
gsize
opcl_element_type_get_size (OpclElementType type)
{
  g_return_val_if_fail (type < G_N_ELEMENTS (element_sizes), 1);

  return element_sizes[type];
}

gboolean
opcl_elements_multiply (gsize count, gsize each, gsize *product, GError **error)
{
  return g_size_checked_mul (product, count, each)
         || opcl_fail (error, CL_INVALID_VALUE, _ ("%zu × %zu is more than memory can hold."), count, each);
}

gboolean
opcl_elements_check_range (gsize length, gsize first, gsize *count, GError **error)
{
  if (first > length)
    return opcl_fail (error, CL_INVALID_VALUE, _ ("Element %zu is past the end: the length is %zu."), first, length);
  if (*count == OPCL_ALL)
    *count = length - first;
  return *count <= length - first
         || opcl_fail (error, CL_INVALID_VALUE, _ ("%zu elements from element %zu do not fit: the length is %zu."),
                       *count, first, length);
}

typedef enum
{
  READ,
  WRITE,
} Direction;

static gboolean
transfer (OpclBuffer *self, Direction direction, gsize offset, gsize element_size, gconstpointer array, gsize length,
          gsize first, gsize count, GError **error)
{
  gsize array_size;

  if (!opcl_elements_multiply (length, element_size, &array_size, error)
      || !opcl_elements_check_range (length, first, &count, error))
    return FALSE;

  guint8 *start = count > 0 ? (guint8 *) array + first * element_size : NULL;
  if (direction == READ)
    return opcl_buffer_read (self, offset, start, count * element_size, error);
  return opcl_buffer_write (self, offset, start, count * element_size, error);
}

static gboolean
transfer_matrix (OpclBuffer *self, Direction direction, gsize offset, const OpclMatrix *matrix, gsize first,
                 gsize count, GError **error)
{
  g_return_val_if_fail (matrix != NULL, FALSE);

  gsize length;
  return opcl_elements_multiply (matrix->rows, matrix->columns, &length, error)
         && transfer (self, direction, offset, opcl_element_type_get_size (matrix->type), matrix->data, length, first,
                      count, error);
}

/**
 * opcl_buffer_read_array: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @type: of the elements
 * @array: where they go
 * @length: of @array, in elements
 * @first: the first element of @array to fill
 * @count: how many to fill, or %OPCL_ALL
 * @error: return location for an error
 *
 * Reads into a C array. If either range is too short, nothing is read.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_read_array (OpclBuffer *self, gsize offset, OpclElementType type, gpointer array, gsize length, gsize first,
                        gsize count, GError **error)
{
  return transfer (self, READ, offset, opcl_element_type_get_size (type), array, length, first, count, error);
}

/**
 * opcl_buffer_write_array: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @type: of the elements
 * @array: where they come from
 * @length: of @array, in elements
 * @first: the first element of @array to write
 * @count: how many to write, or %OPCL_ALL
 * @error: return location for an error
 *
 * Writes from a C array. If either range is too short, nothing is written.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_write_array (OpclBuffer *self, gsize offset, OpclElementType type, gconstpointer array, gsize length,
                         gsize first, gsize count, GError **error)
{
  return transfer (self, WRITE, offset, opcl_element_type_get_size (type), array, length, first, count, error);
}

/**
 * opcl_buffer_read_vector: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @vector: where the elements go; it does not grow
 * @first: the first element of @vector to fill
 * @count: how many to fill, or %OPCL_ALL
 * @error: return location for an error
 *
 * Like opcl_buffer_read_array(), for a #GArray, which knows its length and the size of its elements.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_read_vector (OpclBuffer *self, gsize offset, GArray *vector, gsize first, gsize count, GError **error)
{
  g_return_val_if_fail (vector != NULL, FALSE);

  return transfer (self, READ, offset, g_array_get_element_size (vector), vector->data, vector->len, first, count,
                   error);
}

/**
 * opcl_buffer_write_vector: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @vector: where the elements come from
 * @first: the first element of @vector to write
 * @count: how many to write, or %OPCL_ALL
 * @error: return location for an error
 *
 * Like opcl_buffer_write_array(), for a #GArray.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_write_vector (OpclBuffer *self, gsize offset, GArray *vector, gsize first, gsize count, GError **error)
{
  g_return_val_if_fail (vector != NULL, FALSE);

  return transfer (self, WRITE, offset, g_array_get_element_size (vector), vector->data, vector->len, first, count,
                   error);
}

/**
 * opcl_buffer_read_matrix: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @matrix: where the elements go
 * @first: the first element to fill: row × columns + column
 * @count: how many to fill, or %OPCL_ALL
 * @error: return location for an error
 *
 * Like opcl_buffer_read_array(), for a matrix.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_read_matrix (OpclBuffer *self, gsize offset, const OpclMatrix *matrix, gsize first, gsize count,
                         GError **error)
{
  return transfer_matrix (self, READ, offset, matrix, first, count, error);
}

/**
 * opcl_buffer_write_matrix: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @matrix: where the elements come from
 * @first: the first element to write: row × columns + column
 * @count: how many to write, or %OPCL_ALL
 * @error: return location for an error
 *
 * Like opcl_buffer_write_array(), for a matrix.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_write_matrix (OpclBuffer *self, gsize offset, const OpclMatrix *matrix, gsize first, gsize count,
                          GError **error)
{
  return transfer_matrix (self, WRITE, offset, matrix, first, count, error);
}

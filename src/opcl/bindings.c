#include "opcl/private.h"

#include <string.h>

/**
 * opcl_buffer_new_from_data:
 * @context: an open context
 * @flags: (type guint64): as for opcl_buffer_new()
 * @data: (array length=size) (element-type guint8): the bytes to copy in
 * @size: in bytes
 * @error: return location for an error
 *
 * Makes a buffer of the size of its first contents.
 *
 * Returns: (transfer full): a new buffer
 */
OpclBuffer *
opcl_buffer_new_from_data (OpclContext *context, cl_mem_flags flags, gconstpointer data, gsize size, GError **error)
{
  return opcl_buffer_new (context, flags, size, data, error);
}

/**
 * opcl_buffer_dup_data:
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @size: in bytes, or %OPCL_ALL
 * @size_out: (out): how many bytes were read
 * @error: return location for an error
 *
 * Like opcl_buffer_read(), into new memory.
 *
 * Returns: (transfer full) (array length=size_out): the bytes
 */
guint8 *
opcl_buffer_dup_data (OpclBuffer *self, gsize offset, gsize size, gsize *size_out, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self) && size_out != NULL, NULL);

  gsize total = opcl_mem_object_get_size (OPCL_MEM_OBJECT (self));
  if (size == OPCL_ALL)
    size = total - MIN (offset, total);

  /* A size past the total is refused before anything is read. */
  g_autofree guint8 *data = g_malloc (MAX (MIN (size, total), 1));
  if (!opcl_buffer_read (self, offset, data, size, error))
    return NULL;

  *size_out = size;
  return g_steal_pointer (&data);
}

/**
 * opcl_vector_new_from_data:
 * @context: an open context
 * @type: of the elements
 * @data: (array length=size) (element-type guint8): the bytes of the elements
 * @size: in bytes
 * @error: return location for an error
 *
 * Makes a vector of the length of its first contents.
 *
 * Returns: (transfer full): a new vector
 */
OpclVector *
opcl_vector_new_from_data (OpclContext *context, OpclElementType type, gconstpointer data, gsize size, GError **error)
{
  gsize element_size = opcl_element_type_get_size (type);

  if (size % element_size == 0)
    return opcl_vector_new (context, type, size / element_size, data, error);

  opcl_fail (error, CL_INVALID_VALUE, _ ("%zu bytes are not a whole number of elements of %zu bytes."), size,
             element_size);
  return NULL;
}

/**
 * opcl_image_new_with_format_name:
 * @context: an open context
 * @flags: (type guint64): as for opcl_image_new()
 * @format: as opcl_device_query_image_formats() names it, such as "CL_RGBA CL_FLOAT"
 * @width: in pixels
 * @height: in pixels; 0 for a 1D image
 * @depth: in pixels; 0 for a 1D or 2D image
 * @error: return location for an error
 *
 * Like opcl_image_new(), with the format as text.
 *
 * Returns: (transfer full): a new image, with undefined contents
 */
OpclImage *
opcl_image_new_with_format_name (OpclContext *context, cl_mem_flags flags, const char *format, gsize width,
                                 gsize height, gsize depth, GError **error)
{
  g_return_val_if_fail (format != NULL, NULL);

  cl_image_format parsed;
  return opcl_image_format_parse (format, &parsed, error)
             ? opcl_image_new (context, flags, parsed, width, height, depth, error)
             : NULL;
}

/**
 * opcl_image_dup_data:
 * @self: an #OpclImage
 * @size_out: (out): how many bytes were read
 * @error: return location for an error
 *
 * Like opcl_image_read(), into new memory.
 *
 * Returns: (transfer full) (array length=size_out): the rows, with no padding
 */
guint8 *
opcl_image_dup_data (OpclImage *self, gsize *size_out, GError **error)
{
  g_return_val_if_fail (OPCL_IS_IMAGE (self) && size_out != NULL, NULL);

  if (!opcl_image_get_packed_size (self, size_out, error))
    return NULL;

  g_autofree guint8 *pixels = g_malloc (*size_out);
  return opcl_image_read (self, pixels, *size_out, error) ? g_steal_pointer (&pixels) : NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (((const OpclHeader *) a)->name, ((const OpclHeader *) b)->name);
}

/* Sorted, as their order is part of the cache's key. */
static OpclHeader *
list_headers (GHashTable *table)
{
  if (table == NULL)
    return NULL;

  GArray *headers = g_array_new (TRUE, FALSE, sizeof (OpclHeader));
  GHashTableIter iter;
  gpointer name, source;

  g_hash_table_iter_init (&iter, table);
  while (g_hash_table_iter_next (&iter, &name, &source))
    g_array_append_vals (headers, &(OpclHeader){ name, source }, 1);
  g_array_sort (headers, compare_names);
  return (gpointer) g_array_free (headers, FALSE);
}

/**
 * opcl_program_compile_with_table:
 * @self: a program from source or SPIR-V
 * @device: (nullable): the device to compile for; %NULL for all of the context's
 * @options: (nullable): for the compiler
 * @headers: (nullable) (element-type utf8 utf8): from the name in an `#include` to the header's text
 * @error: return location for an error
 *
 * Like opcl_program_compile(), with the headers in a table.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_program_compile_with_table (OpclProgram *self, OpclDevice *device, const char *options, GHashTable *headers,
                                 GError **error)
{
  g_autofree OpclHeader *list = list_headers (headers);

  return opcl_program_compile (self, device, options, list, error);
}

/**
 * opcl_program_new_cached_with_table:
 * @context: an open context
 * @device: (nullable): the device to build for; %NULL for the first
 * @source: OpenCL C
 * @options: (nullable): for the compiler
 * @headers: (nullable) (element-type utf8 utf8): from the name in an `#include` to the header's text
 * @folder: (nullable) (type filename): of the cache; %NULL for `opcl/binaries` in the user's cache folder
 * @error: holds the build log, if the build fails
 *
 * Like opcl_program_new_cached(), with the headers in a table.
 *
 * Returns: (transfer full): a new program, ready to run
 */
OpclProgram *
opcl_program_new_cached_with_table (OpclContext *context, OpclDevice *device, const char *source, const char *options,
                                    GHashTable *headers, const char *folder, GError **error)
{
  g_autofree OpclHeader *list = list_headers (headers);

  return opcl_program_new_cached (context, device, source, options, list, folder, error);
}

/* The device's own bytes, padding included. */

#include "array/formats.h"

#include <glib/gi18n.h>

#include "base/fault.h"

Array *
raw_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error)
{
  if (input->size % type->size != 0 && !type->is_struct && type->n_components == 3)
    {
      refuse (
          error,
          _ ("File \"%s\" has %zu bytes, which is not a whole number of %s elements: each takes %zu bytes, as if it had a fourth component. If the file has three to an element, take a pointer to %s and read it with vload3."),
          input->name, input->size, type->name, type->size, scalar_get_name (type->components[0].scalar));
      return NULL;
    }
  if (input->size % type->size != 0)
    {
      refuse (
          error,
          _ ("File \"%s\" has %zu bytes, which is not a whole number of %s elements of %zu bytes. Check that it was saved with this type."),
          input->name, input->size, type->name, type->size);
      return NULL;
    }

  Shape shape = { 1, { input->size / type->size } };
  gsize size;
  if (!read_options_apply (options, type, &shape, &size, error))
    return NULL;

  g_autoptr (Storage) storage = storage_new (size, error);
  if (storage == NULL || !input_fill (input, 0, storage, size, error))
    return NULL;
  return array_new_from_storage (type, &shape, g_steal_pointer (&storage));
}

gboolean
raw_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  return output_write (output, g_bytes_get_data (array->bytes, NULL), g_bytes_get_size (array->bytes), error);
}

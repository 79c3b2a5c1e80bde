#include "array/array.h"

#include <glib/gi18n.h>

#include "base/fault.h"

gboolean
shape_parse (const char *text, Shape *shape, GError **error)
{
  g_auto (GStrv) sizes = g_strsplit_set (text, "xX", SHAPE_MAX_RANK + 1);
  Shape read = { g_strv_length (sizes) };
  gsize count = 1;

  if (read.rank == 0)
    return refuse (error, _ ("The shape is missing. Write N, HxW or DxHxW, such as 1024 or 480x640."));
  if (read.rank > SHAPE_MAX_RANK)
    return refuse (error, _ ("Shape \"%s\" has more than three sizes. Write N, HxW or DxHxW."), text);

  for (guint i = 0; i < read.rank; i++)
    {
      guint64 size;
      if (!scalar_parse (SCALAR_ULONG, sizes[i], &size, NULL))
        return refuse (error, _ ("\"%s\" is not a shape. Write N, HxW or DxHxW in whole numbers, such as 480x640."),
                       text);
      if (size == 0)
        return refuse (
            error, _ ("Shape \"%s\" has a size of zero. Each size is at least 1, and is written in decimal."), text);
      if (!g_size_checked_mul (&count, count, size))
        return refuse (error, _ ("Shape \"%s\" has more elements than can be counted. Use smaller sizes."), text);
      read.sizes[i] = size;
    }
  *shape = read;
  return TRUE;
}

char *
shape_to_string (const Shape *shape)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < shape->rank; i++)
    g_string_append_printf (text, "%s%" G_GSIZE_FORMAT, i > 0 ? "x" : "", shape->sizes[i]);
  return g_string_free (text, FALSE);
}

gsize
shape_get_count (const Shape *shape)
{
  gsize count = 1;
  for (guint i = 0; i < shape->rank; i++)
    count *= shape->sizes[i];
  return count;
}

Array *
array_new (const ElementType *type, const Shape *shape, GBytes *bytes)
{
  g_return_val_if_fail (g_bytes_get_size (bytes) == shape_get_count (shape) * type->size, NULL);

  Array *self = g_atomic_rc_box_new (Array);
  *self = (Array){ type, *shape, shape_get_count (shape), g_bytes_ref (bytes) };
  return self;
}

Array *
array_new_from_storage (const ElementType *type, const Shape *shape, Storage *storage)
{
  g_autoptr (GBytes) bytes = storage_finish (storage);
  return array_new (type, shape, bytes);
}

Array *
array_ref (Array *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_array (gpointer data)
{
  Array *self = data;
  g_bytes_unref (self->bytes);
}

void
array_unref (Array *self)
{
  g_atomic_rc_box_release_full (self, clear_array);
}

gconstpointer
array_get_component (const Array *self, gsize index, guint component)
{
  g_assert (index < self->count && component < self->type->n_components);

  const guint8 *data = g_bytes_get_data (self->bytes, NULL);
  return data + index * self->type->size + self->type->components[component].offset;
}

double
array_get_double (const Array *self, gsize index, guint component)
{
  return scalar_to_double (self->type->components[component].scalar, array_get_component (self, index, component));
}

char *
array_format_component (const Array *self, gsize index, guint component, char text[SCALAR_TEXT_SIZE])
{
  return scalar_format (self->type->components[component].scalar, array_get_component (self, index, component), text);
}

char *
array_format_element (const Array *self, gsize index)
{
  char value[SCALAR_TEXT_SIZE];
  if (self->type->n_components == 1 && !self->type->is_struct)
    return g_strdup (array_format_component (self, index, 0, value));

  GString *text = g_string_new (NULL);
  for (guint i = 0; i < self->type->n_components; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "(", array_format_component (self, index, i, value));
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

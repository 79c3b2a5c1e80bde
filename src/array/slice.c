#include "array/slice.h"

#include <glib/gi18n.h>

#include "base/fault.h"

static const struct
{
  const char *name;
  Scalar scalar;
} complex_types[] = { { "complex float", SCALAR_FLOAT }, { "complex double", SCALAR_DOUBLE } };

static const ElementType *
find_type (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (complex_types); i++)
    if (g_str_equal (name, complex_types[i].name))
      {
        Scalar scalar = complex_types[i].scalar;
        const Component parts[] = { { "re", scalar, 0 }, { "im", scalar, scalar_get_size (scalar) } };
        return element_type_get_struct (name, 2 * parts[1].offset, parts, 2);
      }
  return element_type_from_name (name);
}

static gboolean
parse_open_shape (const char *text, Shape *shape, GError **error)
{
  g_autofree char *closed = g_strconcat ("1", text, NULL);

  if (*text != 'x')
    return shape_parse (text, shape, error);
  if (!shape_parse (closed, shape, NULL))
    return refuse (error, _ ("\"%s\" is not a shape. For rows of 16, write x16."), text);
  shape->sizes[0] = 0;
  return TRUE;
}

/* Takes a shape as the window writes it, too: "480 × 640". */
static char *
tidy_shape (const char *text)
{
  GString *tidy = g_string_new (text);

  g_string_replace (tidy, "×", "x", 0);
  g_string_replace (tidy, "X", "x", 0);
  g_string_replace (tidy, " x", "x", 0);
  g_string_replace (tidy, "x ", "x", 0);
  return g_strstrip (g_string_free (tidy, FALSE));
}

gboolean
slice_parse (const char *type, const char *offset, const char *shape, Slice *slice, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (type));
  g_autofree char *start = g_strstrip (g_strdup (offset));
  g_autofree char *sizes = tidy_shape (shape);
  Slice read = { *name ? find_type (name) : NULL };
  guint64 bytes = 0;

  if (*name && !read.type)
    return refuse (error, _ ("\"%s\" is not a type. Write one such as int, float4 or complex float."), name);
  if (*start && !scalar_parse (SCALAR_ULONG, start, &bytes, NULL))
    return refuse (error, _ ("\"%s\" is not an offset. Write a number of bytes, such as 64 or 0x40."), start);
  if (*sizes && !parse_open_shape (sizes, &read.shape, error))
    return FALSE;
  read.offset = bytes;
  *slice = read;
  return TRUE;
}

/* Rows stay rows where they hold a whole number of the new elements. */
static Shape
choose_shape (const Array *array, const ElementType *type, gsize offset)
{
  Shape shape = array->shape;
  gsize row_size = shape.sizes[shape.rank - 1] * array->type->size;

  if (offset > 0 || row_size % type->size != 0)
    return (Shape){ 1 };
  shape.sizes[shape.rank - 1] = row_size / type->size;
  return shape;
}

Array *
array_slice (Array *array, const Slice *slice, GError **error)
{
  const ElementType *type = slice->type ? slice->type : array->type;
  gsize size = g_bytes_get_size (array->bytes);

  if (type == array->type && slice->offset == 0 && slice->shape.rank == 0)
    return array_ref (array);

  gsize room = slice->offset < size ? (size - slice->offset) / type->size : 0;
  if (room == 0)
    {
      refuse (error, _ ("The buffer has %zu bytes, so no %s fits at offset %zu. Use a smaller offset or type."), size,
              type->name, slice->offset);
      return NULL;
    }

  Shape shape = slice->shape.rank > 0 ? slice->shape : choose_shape (array, type, slice->offset);
  if (shape.sizes[0] == 0)
    {
      shape.sizes[0] = 1;
      shape.sizes[0] = MAX (1, room / shape_get_count (&shape));
    }
  if (shape_get_count (&shape) > room)
    {
      refuse (error,
              _ ("The shape needs %zu elements, but from offset %zu there is room for %zu. Use a smaller shape."),
              shape_get_count (&shape), slice->offset, room);
      return NULL;
    }

  g_autoptr (GBytes) bytes =
      g_bytes_new_from_bytes (array->bytes, slice->offset, shape_get_count (&shape) * type->size);
  return array_new (type, &shape, bytes);
}

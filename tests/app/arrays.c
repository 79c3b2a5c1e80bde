#include "arrays.h"

static Shape
read_shape (const char *text)
{
  Shape shape;

  g_assert_true (shape_parse (text, &shape, NULL));
  return shape;
}

Array *
make_array (const char *type, const char *shape, gconstpointer values)
{
  const ElementType *element = element_type_from_name (type);
  Shape sizes = read_shape (shape);
  g_autoptr (GBytes) bytes = g_bytes_new (values, shape_get_count (&sizes) * element->size);

  return array_new (element, &sizes, bytes);
}

Array *
make_counting_array (const char *type, const char *shape, int start)
{
  Shape sizes = read_shape (shape);
  int count = shape_get_count (&sizes) * element_type_from_name (type)->size / sizeof (int);
  g_autofree int *values = g_new (int, count);

  for (int i = 0; i < count; i++)
    values[i] = start + i;
  return make_array (type, shape, values);
}

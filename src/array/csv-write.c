/* A row for each element of a vector, or for each row of a matrix. Only a struct has a header. */

#include "array/formats.h"

#define CHUNK_SIZE (256 * 1024UL)

static gboolean
write_table (const Array *array, char separator, Output *output, GError **error)
{
  const ElementType *type = array->type;
  gsize width = type->n_components,
        row_length = width * (array->shape.rank > 1 ? array->shape.sizes[array->shape.rank - 1] : 1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; type->is_struct && i < row_length; i++)
    g_string_append_printf (text, "%s%c", type->components[i % width].name, i + 1 < row_length ? separator : '\n');

  for (gsize index = 0, column = 0; index < array->count; index++)
    {
      for (guint component = 0; component < width; component++)
        {
          char number[SCALAR_TEXT_SIZE];
          column = column + 1 < row_length ? column + 1 : 0;
          g_string_append (text, array_format_component (array, index, component, number));
          g_string_append_c (text, column > 0 ? separator : '\n');
        }
      if (text->len >= CHUNK_SIZE)
        {
          if (!output_write (output, text->str, text->len, error))
            return FALSE;
          g_string_truncate (text, 0);
        }
    }
  return output_write (output, text->str, text->len, error);
}

gboolean
csv_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  return write_table (array, ',', output, error);
}

gboolean
tsv_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  return write_table (array, '\t', output, error);
}

gboolean
txt_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  return write_table (array, ' ', output, error);
}

/* A vector's components become a last axis. A struct becomes a record with the same offsets. */

#include "array/formats.h"

#include "array/npy-header.h"

#define DATA_ALIGNMENT 64
#define CHUNK_ELEMENTS (256 * 1024UL)

static void
append_scalar (GString *text, Scalar scalar)
{
  gsize size = scalar_get_size (scalar);
  g_string_append_printf (text, "'%c%c%zu'", size == 1 ? '|' : NPY_NATIVE_ORDER, npy_get_kind (scalar), size);
}

static void
append_padding (GString *text, gsize size)
{
  if (size > 0)
    g_string_append_printf (text, "('', '|V%zu'), ", size);
}

static void
append_record (GString *text, const ElementType *type)
{
  gsize end = 0;

  g_string_append_c (text, '[');
  for (const Component *component = type->components; component < type->components + type->n_components; component++)
    {
      /* The format has no unions: the first member stands for all. */
      if (component->offset < end)
        continue;

      append_padding (text, component->offset - end);
      g_string_append (text, "('");
      for (const char *c = component->name; *c != '\0'; c++)
        g_string_append_printf (text, *c == '\'' || *c == '\\' ? "\\%c" : "%c", *c);
      g_string_append (text, "', ");
      append_scalar (text, component->scalar);
      g_string_append (text, "), ");
      end = component->offset + scalar_get_size (component->scalar);
    }
  append_padding (text, type->size - end);
  g_string_append_c (text, ']');
}

static GString *
make_dictionary (const Array *array)
{
  const ElementType *type = array->type;
  GString *text = g_string_new ("{'descr': ");

  if (type->is_struct)
    append_record (text, type);
  else
    append_scalar (text, type->components[0].scalar);

  g_string_append (text, ", 'fortran_order': False, 'shape': (");
  for (guint i = 0; i < array->shape.rank; i++)
    g_string_append_printf (text, "%s%zu", i > 0 ? ", " : "", array->shape.sizes[i]);
  if (!type->is_struct && type->n_components > 1)
    g_string_append_printf (text, "%s%u,", array->shape.rank > 0 ? ", " : "", type->n_components);
  else if (array->shape.rank == 1)
    g_string_append_c (text, ',');
  return g_string_append (text, "), }");
}

static gboolean
write_header (const Array *array, Output *output, GError **error)
{
  g_autoptr (GString) text = make_dictionary (array);

  /* The oldest version that can hold it: 2 has room for a longer text, and 3 is in UTF-8. */
  char version = !g_str_is_ascii (text->str) ? 3 : text->len + DATA_ALIGNMENT > G_MAXUINT16 ? 2 : 1;
  char lead[NPY_MAGIC_SIZE + 6] = NPY_MAGIC;
  gsize lead_size = version == 1 ? sizeof lead - 2 : sizeof lead;

  while ((lead_size + text->len + 1) % DATA_ALIGNMENT != 0)
    g_string_append_c (text, ' ');
  g_string_append_c (text, '\n');

  guint32 length = GUINT32_TO_LE (text->len);
  lead[NPY_MAGIC_SIZE] = version;
  memcpy (lead + NPY_MAGIC_SIZE + 2, &length, sizeof length);
  g_string_prepend_len (text, lead, (gssize) lead_size);
  return output_write (output, text->str, text->len, error);
}

static gboolean
write_without_padding (const Array *array, gsize packed_size, Output *output, GError **error)
{
  g_autofree guint8 *packed = g_malloc (MIN (array->count, CHUNK_ELEMENTS) * packed_size);

  for (gsize first = 0; first < array->count; first += CHUNK_ELEMENTS)
    {
      gsize count = MIN (CHUNK_ELEMENTS, array->count - first);
      const guint8 *elements = array_get_component (array, first, 0);
      for (gsize i = 0; i < count; i++)
        memcpy (packed + i * packed_size, elements + i * array->type->size, packed_size);
      if (!output_write (output, packed, count * packed_size, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
npy_write (const Array *array, PictureRange range, Output *output, GError **error)
{
  const ElementType *type = array->type;
  gsize packed_size = type->n_components * scalar_get_size (type->components[0].scalar);

  if (!write_header (array, output, error))
    return FALSE;
  if (type->is_struct || element_type_is_packed (type))
    return raw_write (array, range, output, error);
  return write_without_padding (array, packed_size, output, error);
}

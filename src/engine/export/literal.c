#include "engine/export/literal.h"

#include <math.h>

void
literal_set_type (json_object *object, Scalar scalar)
{
  const char *family = scalar_is_float (scalar) ? "float" : scalar_is_signed (scalar) ? "int" : "uint";
  g_autofree char *dtype = g_strdup_printf ("%s%zu", family, 8 * scalar_get_size (scalar));
  json_set_text (object, "type", scalar_get_name (scalar));
  json_set_text (object, "dtype", dtype);
}

/* A float's literal is read as a double first, and an integer's as a signed 64-bit number. */
static gboolean
append_number (GString *list, Scalar scalar, const guint8 *value)
{
  char text[SCALAR_TEXT_SIZE];
  double exact = scalar_to_double (scalar, value);
  double read = g_ascii_strtod (scalar_format (scalar, value, text), NULL);

  g_string_append_printf (list, "%s%s%s", list->len ? ", " : "", text,
                          scalar_is_float (scalar) && !strpbrk (text, ".e") ? ".0" : "");
  if (!scalar_is_float (scalar))
    return fabs (exact) < 0x1p63;
  return isfinite (exact) && (scalar == SCALAR_DOUBLE || (scalar == SCALAR_FLOAT && (float) read == exact));
}

static gboolean
set_list (json_object *object, Scalar scalar, GBytes *bytes)
{
  gsize size, step = scalar_get_size (scalar);
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GString) list = g_string_new (NULL);
  for (gsize i = 0; i < size; i += step)
    if (!append_number (list, scalar, data + i))
      return FALSE;

  literal_set_type (object, scalar);
  json_set_text (object, "list", list->str);
  if (size == step)
    json_set_text (object, "single", "");
  return TRUE;
}

void
literal_set_array (json_object *object, const Array *array)
{
  if (array->type->is_struct || !set_list (object, array->type->components[0].scalar, array->bytes))
    set_list (object, SCALAR_UCHAR, array->bytes);
}

char *
literal_make_plain (const char *text, const char *also)
{
  g_autofree char *allowed = g_strconcat (G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, also, NULL);
  return g_strcanon (g_strdup (text), allowed, '_');
}

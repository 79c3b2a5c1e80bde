#include "engine/report/json-value.h"

#include "array/scalar.h"

static json_object *
json_from_text (const char *text)
{
  if (text == NULL)
    return NULL;

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return json_object_new_string (valid);
}

gboolean
json_digits_are_finite (const char *text)
{
  return g_ascii_isdigit (text[text[0] == '-']);
}

json_object *
json_from_digits (const char *text)
{
  if (!json_digits_are_finite (text))
    return json_object_new_string (text);
  return json_object_new_double_s (g_ascii_strtod (text, NULL), text);
}

json_object *
json_from_double (double value)
{
  char text[SCALAR_TEXT_SIZE];
  return json_from_digits (scalar_format (SCALAR_DOUBLE, &value, text));
}

static json_object *
from_container (GVariant *container)
{
  gboolean keyed = g_variant_is_of_type (container, G_VARIANT_TYPE ("a{s*}"));
  json_object *json = keyed ? json_object_new_object () : json_object_new_array ();

  for (gsize i = 0; i < g_variant_n_children (container); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (container, i);
      if (keyed)
        {
          const char *key;
          g_autoptr (GVariant) value = NULL;
          g_variant_get (child, "{&s@*}", &key, &value);
          json_object_object_add (json, key, json_from_variant (value));
        }
      else
        json_object_array_add (json, json_from_variant (child));
    }
  return json;
}

json_object *
json_from_variant (GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    {
      g_autoptr (GVariant) inner = g_variant_get_variant (value);
      return json_from_variant (inner);
    }
  if (g_variant_is_container (value))
    return from_container (value);

  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      return json_object_new_boolean (g_variant_get_boolean (value));
    case G_VARIANT_CLASS_BYTE:
      return json_object_new_int (g_variant_get_byte (value));
    case G_VARIANT_CLASS_UINT32:
      return json_object_new_int64 (g_variant_get_uint32 (value));
    case G_VARIANT_CLASS_UINT64:
      return json_object_new_uint64 (g_variant_get_uint64 (value));
    case G_VARIANT_CLASS_STRING:
      return json_from_text (g_variant_get_string (value, NULL));
    default:
      {
        g_autofree char *text = g_variant_print (value, FALSE);
        return json_from_text (text);
      }
    }
}

void
json_set_text (json_object *object, const char *key, const char *text)
{
  json_object_object_add (object, key, json_from_text (text));
}

static json_object *
ensure_member (json_object *object, const char *key, json_object *(*make) (void) )
{
  json_object *member = json_object_object_get (object, key);
  if (member == NULL)
    {
      member = make ();
      json_object_object_add (object, key, member);
    }
  return member;
}

json_object *
json_ensure_array (json_object *object, const char *key)
{
  return ensure_member (object, key, json_object_new_array);
}

json_object *
json_ensure_object (json_object *object, const char *key)
{
  return ensure_member (object, key, json_object_new_object);
}

json_object *
json_append_object (json_object *array)
{
  json_object *object = json_object_new_object ();
  json_object_array_add (array, object);
  return object;
}

json_object *
json_from_sizes (const gsize *sizes, guint count)
{
  json_object *json = count > 0 ? json_object_new_array () : NULL;
  for (guint i = 0; i < count; i++)
    json_object_array_add (json, json_object_new_uint64 (sizes[i]));
  return json;
}

void
json_add_texts (json_object *object, const char *key, const GPtrArray *texts)
{
  json_object *array = json_ensure_array (object, key);
  for (guint i = 0; i < texts->len; i++)
    json_object_array_add (array, json_from_text (texts->pdata[i]));
}

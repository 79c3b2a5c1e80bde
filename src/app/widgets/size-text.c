#include "app/widgets/size-text.h"

char *
size_text_describe (const Shape *shape)
{
  GString *text = g_string_new (NULL);

  for (guint axis = shape->rank; axis-- > 0;)
    g_string_append_printf (text, axis > 0 ? "%'zu × " : "%'zu", shape->sizes[axis]);
  return g_string_free (text, FALSE);
}

static char *
reverse (const char *text, const char *separator)
{
  g_auto (GStrv) sides = g_regex_split_simple ("[xX×*](?![^{]*})", text, 0, 0);
  GString *reversed = g_string_new (NULL);

  for (guint i = g_strv_length (sides); i-- > 0;)
    g_string_append_printf (reversed, "%s%s", g_strstrip (sides[i]), i > 0 ? separator : "");
  return g_string_free (reversed, FALSE);
}

char *
size_text_from_shape (const char *shape)
{
  return reverse (shape, " × ");
}

char *
size_text_to_shape (const char *size)
{
  return reverse (size, "x");
}

#include "engine/export/template.h"

typedef struct Scope
{
  json_object *data;
  const struct Scope *outer;
} Scope;

static json_object *
look_up (const Scope *scope, const char *name)
{
  json_object *value = NULL;
  while (scope && !json_object_object_get_ex (scope->data, name, &value))
    scope = scope->outer;
  return value;
}

/* A question mark could start a trigraph, and compilers warn of characters that do not show. */
static void
append_literal (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_string_append_c (out, '"');
  for (const char *next = valid; *next; next = g_utf8_next_char (next))
    {
      gunichar c = g_utf8_get_char (next);
      if (c == '"' || c == '\\')
        g_string_append_printf (out, "\\%c", c);
      else if (g_unichar_isprint (c) && c != '?')
        g_string_append_unichar (out, c);
      else
        g_string_append_printf (out, c < 0x80 ? "\\%03o" : "\\U%08x", c);
    }
  g_string_append_c (out, '"');
}

static const char *expand (const char *text, const char *at, const char *section, const Scope *scope, GString *out);

static const char *
expand_section (const char *text, const char *at, const char *name, gboolean inverted, const Scope *scope, GString *out)
{
  json_object *value = look_up (scope, name);
  gboolean is_list = json_object_is_type (value, json_type_array);
  gsize count = is_list ? json_object_array_length (value) : value != NULL;
  if (inverted || count == 0 || out == NULL)
    return expand (text, at, name, scope, inverted && count == 0 ? out : NULL);

  const char *end = at;
  for (gsize i = 0; end && i < count; i++)
    end = expand (text, at, name, &(Scope){ is_list ? json_object_array_get_idx (value, i) : value, scope }, out);
  return end;
}

/* Goes from @at to the end of @section, or of @text if that is NULL, and returns what follows. Without @out it skips.
 */
static const char *
expand (const char *text, const char *at, const char *section, const Scope *scope, GString *out)
{
  while (at != NULL)
    {
      const char *mark = strstr (at, "<%");
      if (out)
        g_string_append_len (out, at, mark ? mark - at : -1);
      if (mark == NULL)
        return section ? NULL : at;

      const char *end = mark[2] ? strstr (mark + 3, "%>") : NULL;
      if (end == NULL)
        return NULL;

      char kind = strchr ("#^/\"", mark[2]) ? mark[2] : '\0';
      const char *start = mark + (kind ? 3 : 2);
      g_autofree char *name = g_strndup (start, end - start);
      gboolean is_value = kind == '\0' || kind == '"';
      at = end + 2;
      at += !is_value && (mark == text || mark[-1] == '\n') && *at == '\n';

      if (kind == '/')
        return g_strcmp0 (name, section) == 0 ? at : NULL;
      if (!is_value)
        at = expand_section (text, at, name, kind == '^', scope, out);
      else if (out)
        {
          const char *value = json_object_get_string (look_up (scope, name));
          if (value == NULL)
            return NULL;
          if (kind == '"')
            append_literal (out, value);
          else
            g_string_append (out, value);
        }
    }
  return NULL;
}

char *
template_expand (const char *text, json_object *data)
{
  GString *out = g_string_new (NULL);
  return g_string_free (out, expand (text, text, NULL, &(Scope){ data }, out) == NULL);
}

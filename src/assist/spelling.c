#include "assist/spelling.h"

char *
spelling_take (CXString string)
{
  const char *text = clang_getCString (string);
  char *copy = g_utf8_make_valid (text ? text : "", -1);
  clang_disposeString (string);
  return copy;
}

static gboolean
name_vector (const GMatchInfo *match, GString *text, gpointer unused)
{
  g_autofree char *sign = g_match_info_fetch (match, 1), *scalar = g_match_info_fetch (match, 2),
                  *width = g_match_info_fetch (match, 3);
  g_string_append_printf (text, "%s%s%s", *sign ? "u" : "", scalar, width);
  return FALSE;
}

/* The built-ins that Clang declares by itself have vector types without names. Takes @code. */
static char *
name_vectors (char *code)
{
  if (strstr (code, "ext_vector_type") == NULL)
    return code;

  g_autofree char *unnamed = code;
  g_autoptr (GRegex) vector =
      g_regex_new ("(unsigned |)(\\w+) __attribute__\\(\\(ext_vector_type\\((\\d+)\\)\\)\\)", 0, 0, NULL);
  return g_regex_replace_eval (vector, unnamed, -1, 0, 0, name_vector, NULL, NULL);
}

char *
spelling_tidy (char *code)
{
  static const char *const changes[][2] = {
    { "__private ", "" },
    { " __private", "" },
    { "*__private", "*" },
    { "__generic ", "" },
    { "__global ", "global " },
    { "__local ", "local " },
    { "__constant ", "constant " },
    { "__read_only ", "read_only " },
    { "__write_only ", "write_only " },
    { "__read_write ", "read_write " },
  };

  if (strstr (code, "__") == NULL)
    return code;

  GString *text = g_string_new (code);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    g_string_replace (text, changes[i][0], changes[i][1], 0);
  g_free (code);
  return name_vectors (g_string_free (text, FALSE));
}

char *
spelling_of_type (CXType type)
{
  return spelling_tidy (spelling_take (clang_getTypeSpelling (type)));
}

char *
spelling_declare (CXType type, const char *name)
{
  g_autofree char *text = spelling_of_type (type);

  /* The rest of "struct (unnamed at /a/b.cl:1:2)" is of no use. */
  char *unnamed = strstr (text, "(unnamed") ?: strstr (text, "(anonymous");
  if (unnamed)
    return g_strdup_printf ("%.*s {…}%s%s", (int) strcspn (text, " "), text, *name ? " " : "", name);

  int length = (int) strcspn (text, "[)");
  gboolean touches = *name == '\0' || (length > 0 && strchr ("* ", text[length - 1]));
  return g_strdup_printf ("%.*s%s%s%s", length, text, touches ? "" : " ", name, text + length);
}

char *
spelling_print (CXCursor declaration)
{
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy (declaration);
  clang_PrintingPolicy_setProperty (policy, CXPrintingPolicy_TerseOutput, TRUE);
  clang_PrintingPolicy_setProperty (policy, CXPrintingPolicy_SuppressInitializers, TRUE);
  clang_PrintingPolicy_setProperty (policy, CXPrintingPolicy_AnonymousTagLocations, FALSE);
  char *text = spelling_take (clang_getCursorPrettyPrinted (declaration, policy));
  clang_PrintingPolicy_dispose (policy);
  return spelling_tidy (text);
}

/* libclang shows the keyword nowhere else, and a macro may have written it. */
gboolean
spelling_is_kernel (CXCursor function)
{
  g_autofree char *text = spelling_print (function);
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  return g_strv_contains ((const char *const *) words, "kernel")
         || g_strv_contains ((const char *const *) words, "__kernel");
}

#include "engine/source/options.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"

static gboolean
is_harmless (const char *word)
{
  return g_str_has_prefix (word, "-D") || g_str_has_prefix (word, "-U") || g_str_has_prefix (word, "-cl-")
         || g_str_equal (word, "-w") || g_str_equal (word, "-Werror");
}

static GStrv
split_words (const char *text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GStrv words = NULL;

  if (text != NULL && g_shell_parse_argv (text, NULL, &words, &cause))
    return words;
  if (text == NULL || g_error_matches (cause, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING))
    return g_new0 (char *, 1);

  refuse (error, _ ("The build options end inside a quote, or with a backslash. Close the quote, or remove it."));
  return NULL;
}

/* Drivers warn of a macro that is defined twice, which is how a flag overrides an experiment. */
static GStrv
drop_overridden (const GPtrArray *words)
{
  g_autoptr (GHashTable) last = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (guint i = 0; i < words->len; i++)
    g_hash_table_insert (last, g_strndup (words->pdata[i], strcspn (words->pdata[i], "(=")), words->pdata[i]);

  for (guint i = 0; i < words->len; i++)
    {
      const char *word = words->pdata[i];
      g_autofree char *name = g_strndup (word, strcspn (word, "(="));
      if (!g_str_has_prefix (word, "-D") || g_hash_table_lookup (last, name) == word)
        g_strv_builder_add (kept, word);
    }
  return g_strv_builder_end (kept);
}

gboolean
options_split (const char *text, gboolean harmless_only, GStrv *words, GStrv *folders, GError **error)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GStrvBuilder) included = g_strv_builder_new ();
  g_auto (GStrv) all = split_words (text, error);
  if (all == NULL)
    return FALSE;

  for (char **at = all; *at != NULL; at++)
    {
      const char *flag = *at, *value = "";
      if (g_str_equal (flag, "-D") || g_str_equal (flag, "-U") || g_str_equal (flag, "-I"))
        {
          value = *++at;
          if (value == NULL || *value == '\0')
            return refuse (error, _ ("The build option %s needs a value after it."), flag);
        }

      g_autofree char *word = g_strconcat (flag, value, NULL);
      if (g_str_has_prefix (word, "-I"))
        g_strv_builder_add (included, word + 2);
      else if (*word != '\0' && (!harmless_only || is_harmless (word)))
        g_ptr_array_add (kept, g_steal_pointer (&word));
    }

  *words = drop_overridden (kept);
  *folders = g_strv_builder_end (included);
  return TRUE;
}

/* To the compiler a comment is a space, and a character constant is its number. */
static gboolean
append_macro_text (GString *line, const char *text)
{
  for (const char *c = text; *c != '\0'; c++)
    {
      if (c[0] == '\'' && g_ascii_isprint (c[1]) && c[1] != '\\' && c[1] != '\'' && c[2] == '\'')
        {
          g_string_append_printf (line, "%d", c[1]);
          c += 2;
        }
      else if (strchr ("\"'\\", *c) != NULL)
        return FALSE;
      else if (!g_ascii_isspace (*c))
        g_string_append_c (line, *c);
      else if (g_ascii_isspace (c[1]) || c[1] == '\0')
        continue;
      else if (line->str[line->len - 1] != '/')
        g_string_append (line, "/**/");
      else if (c[1] == '*')
        g_string_append_c (line, '+'); /* "a / *p" must not open a comment, and "a/+*p" has the same value */
    }
  return TRUE;
}

gboolean
options_append_for_driver (GString *line, const char *word, GError **error)
{
  gboolean defines = g_str_has_prefix (word, "-D");
  g_autofree char *shown = g_utf8_make_valid (word, -1);

  if (!g_str_equal (word, shown))
    return refuse (error, _ ("The build option %s is not UTF-8. Type it again."), shown);

  /* Only a macro's parameters and its text may have spaces. */
  gsize length = defines ? strcspn (word, "(=") : strlen (word);
  if (strcspn (word, " \t\n\v\f\r\"'\\") < length)
    return refuse (error, _ ("The build option \"%s\" has a space or a quote in it. Write each option on its own."),
                   word);
  if (defines && length == 2)
    return refuse (error, _ ("The build option %s names no macro. Write -DNAME=VALUE."), word);

  g_string_append_len (line, word, length);
  if (!append_macro_text (line, word + length))
    return refuse (error,
                   _ ("Drivers remove or misread the quotes and backslashes in the build option %s. "
                      "Use a #define in the source instead."),
                   word);
  g_string_append_c (line, ' ');
  return TRUE;
}

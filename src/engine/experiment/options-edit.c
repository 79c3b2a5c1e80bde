#include "engine/experiment/options-edit.h"

static const char *const prefixes[] = {
  [OPTION_DEFINE] = "-D", [OPTION_FOLDER] = "-I", [OPTION_LANGUAGE] = "-cl-std=", [OPTION_FLAG] = ""
};

typedef struct
{
  const char *start, *end; /* in the text */
  OptionKind kind;
  char *value;
} Option;

static void
option_clear (Option *self)
{
  g_clear_pointer (&self->value, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Option, option_clear)

static const char *
skip_spaces (const char *at)
{
  return at + strspn (at, " \t\r\n");
}

/* Reads a word as a shell would, except that a formula may hold spaces. Returns its end. */
static const char *
read_word (const char *at, GString *word)
{
  char quote = 0;
  gboolean in_formula = FALSE;

  for (; *at != '\0' && (quote || in_formula || skip_spaces (at) == at); at++)
    if (*at == '\\' && quote != '\'' && at[1] != '\0' && (!quote || strchr ("\"\\$`", at[1])))
      g_string_append_c (word, *++at);
    else if (quote ? *at == quote : *at == '\'' || *at == '"')
      quote = quote ? 0 : *at;
    else if (*at == '{' && at[1] == '{')
      g_string_append_len (word, at++, 2);
    else
      {
        in_formula = *at == '{' || (in_formula && *at != '}');
        g_string_append_c (word, *at);
      }
  return at;
}

/* Moves on to the option after this one's end. */
static gboolean
option_next (Option *self)
{
  g_autoptr (GString) word = g_string_new (NULL);
  option_clear (self);
  self->start = skip_spaces (self->end);
  self->end = read_word (self->start, word);
  if (word->len == 2 && word->str[0] == '-' && strchr ("DIU", word->str[1]))
    self->end = read_word (skip_spaces (self->end), word);

  for (self->kind = 0; !g_str_has_prefix (word->str, prefixes[self->kind]);)
    self->kind++;
  self->value = g_strdup (word->str + strlen (prefixes[self->kind]));
  return self->end > self->start;
}

static gboolean
option_is_replaced_by (const Option *self, OptionKind kind, const char *value)
{
  if (self->kind != kind || kind == OPTION_LANGUAGE)
    return self->kind == kind;

  const char *stops = kind == OPTION_DEFINE ? "(=" : "";
  gsize length = strcspn (value, stops);
  return strcspn (self->value, stops) == length && strncmp (self->value, value, length) == 0;
}

GStrv
options_list (const char *text, OptionKind kind)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();
  g_auto (Option) option = { .end = text ? text : "" };
  while (option_next (&option))
    if (option.kind == kind)
      g_strv_builder_add (values, option.value);
  return g_strv_builder_end (values);
}

gboolean
options_have (const char *text, OptionKind kind, const char *value)
{
  g_auto (GStrv) values = options_list (text, kind);
  return g_strv_contains ((const char *const *) values, value);
}

/* @word, which may be NULL, takes the place of the first option that matches. */
static char *
replace (const char *text, OptionKind kind, const char *value, const char *word)
{
  GString *result = g_string_new (NULL);
  g_auto (Option) option = { .end = text ? text : "" };

  for (const char *copied = option.end; option_next (&option); copied = option.end)
    if (!option_is_replaced_by (&option, kind, value))
      g_string_append_len (result, copied, option.end - copied);
    else if (word != NULL)
      {
        g_string_append_len (result, copied, option.start - copied);
        g_string_append (result, g_steal_pointer (&word));
      }

  if (word != NULL)
    g_string_append_printf (result, " %s", word);
  return g_strchug (g_string_free (result, FALSE));
}

char *
options_set (const char *text, OptionKind kind, const char *value)
{
  g_autofree char *spelled = strpbrk (value, " \t\r\n'\"\\") ? g_shell_quote (value) : g_strdup (value);
  g_autofree char *word = g_strconcat (prefixes[kind], spelled, NULL);
  return replace (text, kind, value, word);
}

char *
options_unset (const char *text, OptionKind kind, const char *value)
{
  return replace (text, kind, value, NULL);
}

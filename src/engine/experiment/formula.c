#include "engine/experiment/formula.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/number.h"
#include "engine/experiment/words.h"

/* Parentheses, signs, calls and names that lead to other names all count. */
#define MAX_DEPTH 256
#define MAX_OUTPUT (64 * 1024 * 1024)
#define MAX_QUOTED 60

/* Each name is worked out once. */
typedef struct
{
  char *text; /* NULL while it is being worked out */
  gboolean has_number;
  Number number;
} Meaning;

typedef struct
{
  FormulaNames names;
  GHashTable *meanings;
  const char *at;
  guint depth;
  gsize output;
  gboolean blamed; /* the error already says which formula it is about */
} Expansion;

static const struct
{
  const char *name;
  gboolean (*combine) (Number *self, const Number *other, GError **error);
  gboolean takes_more;
} functions[] = {
  { "roundup", number_round_up, FALSE },
  { "min", number_min, TRUE },
  { "max", number_max, TRUE },
};

/* From the loosest to the tightest. */
static const char *const operators[] = { "+-", "*/%" };

static char *expand (Expansion *self, const char *text, GError **error);
static gboolean read_operation (Expansion *self, guint level, Number *result, GError **error);

static void
meaning_free (Meaning *self)
{
  g_free (self->text);
  g_free (self);
}

static char
peek (Expansion *self)
{
  while (g_ascii_isspace (*self->at))
    self->at++;
  return *self->at;
}

static gboolean
take (Expansion *self, char symbol)
{
  if (peek (self) != symbol)
    return FALSE;
  self->at++;
  return TRUE;
}

static char *
take_name (Expansion *self)
{
  peek (self);
  gsize length = word_get_length (self->at);
  self->at += length;
  return length > 0 ? g_strndup (self->at - length, length) : NULL;
}

static gboolean
expect (Expansion *self, char symbol, GError **error)
{
  if (take (self, symbol))
    return TRUE;
  if (peek (self) == '\0' || peek (self) == '}')
    return refuse (error, _ ("\"%c\" is missing."), symbol);
  return refuse (error, _ ("One of + - * / %% or \"%c\" is missing after a value."), symbol);
}

static gboolean
descend (Expansion *self, GError **error)
{
  return ++self->depth <= MAX_DEPTH
         || refuse (error, _ ("It is nested more than %d deep, its params included. Make it simpler."), MAX_DEPTH);
}

static void
refuse_unknown_name (Expansion *self, const char *name, GError **error)
{
  g_auto (GStrv) known = self->names.list (self->names.data);
  if (known == NULL || known[0] == NULL)
    {
      refuse (error, _ ("There is no param \"%s\". Add it to [params], or write \"{{\" and \"}}\" for braces."), name);
      return;
    }
  g_autofree char *hint = word_suggest (name, (const char *const *) known);
  refuse (error, _ ("There is no param \"%s\". %s"), name, hint);
}

static Meaning *
look_up (Expansion *self, const char *name, GError **error)
{
  Meaning *meaning = g_hash_table_lookup (self->meanings, name);
  if (meaning != NULL && meaning->text == NULL)
    {
      refuse (error, _ ("The param \"%s\" depends on itself. Give it a value that does not."), name);
      return NULL;
    }
  if (meaning != NULL)
    return meaning;

  const char *text = self->names.get (self->names.data, name);
  if (text == NULL)
    {
      refuse_unknown_name (self, name, error);
      return NULL;
    }
  if (!descend (self, error))
    return NULL;

  const char *resume = self->at;
  meaning = g_new0 (Meaning, 1);
  g_hash_table_insert (self->meanings, g_strdup (name), meaning);
  meaning->text = expand (self, text, error);
  self->at = resume;
  self->depth--;
  return meaning->text != NULL ? meaning : NULL;
}

static gboolean
read_param (Expansion *self, const char *name, Number *result, GError **error)
{
  Meaning *meaning = look_up (self, name, error);
  if (meaning == NULL)
    return FALSE;

  const char *text = meaning->text;
  if (!meaning->has_number && (!number_read (&text, &meaning->number, NULL) || *text != '\0'))
    return refuse (
        error, _ ("The param \"%s\" is not a number that fits 64 bits. If it is a formula, put it in braces."), name);
  meaning->has_number = TRUE;
  *result = meaning->number;
  return TRUE;
}

static gboolean
read_call (Expansion *self, const char *name, Number *result, GError **error)
{
  const char *known[G_N_ELEMENTS (functions) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      known[i] = functions[i].name;
      if (g_ascii_strcasecmp (name, functions[i].name) != 0)
        continue;

      if (!read_operation (self, 0, result, error))
        return FALSE;
      guint count = 1;
      for (Number next; take (self, ','); count++)
        if (!read_operation (self, 0, &next, error) || !functions[i].combine (result, &next, error))
          return FALSE;
      if (!expect (self, ')', error))
        return FALSE;
      return count == 2 || (count > 2 && functions[i].takes_more)
             || refuse (error, _ ("Give %s two values, with a comma between them."), name);
    }

  g_autofree char *hint = word_suggest (name, known);
  return refuse (error, _ ("There is no function \"%s\". %s"), name, hint);
}

static gboolean
read_operand (Expansion *self, Number *result, GError **error)
{
  g_autofree char *name = take_name (self);
  if (name != NULL)
    return take (self, '(') ? read_call (self, name, result, error) : read_param (self, name, result, error);
  if (take (self, '('))
    return read_operation (self, 0, result, error) && expect (self, ')', error);
  if (*self->at != '-' || g_ascii_isdigit (self->at[1]))
    return number_read (&self->at, result, error);

  self->at++;
  return read_operation (self, G_N_ELEMENTS (operators), result, error)
         && number_operate (result, '*', &(Number){ .integer = -1, .real = -1 }, error);
}

static gboolean
read_operation (Expansion *self, guint level, Number *result, GError **error)
{
  if (level == G_N_ELEMENTS (operators))
    {
      gboolean ok = descend (self, error) && read_operand (self, result, error);
      self->depth--;
      return ok;
    }

  if (!read_operation (self, level + 1, result, error))
    return FALSE;
  while (peek (self) != '\0' && strchr (operators[level], *self->at) != NULL)
    {
      char symbol = *self->at++;
      Number other;
      if (!read_operation (self, level + 1, &other, error) || !number_operate (result, symbol, &other, error))
        return FALSE;
    }
  return TRUE;
}

/* Reads from after the opening brace to after the closing one. */
static gboolean
append_formula (Expansion *self, GString *output, GError **error)
{
  const char *start = self->at;
  g_autofree char *name = take_name (self);

  if (name == NULL || !take (self, '}'))
    {
      Number number;
      self->at = start;
      if (!read_operation (self, 0, &number, error) || !expect (self, '}', error))
        return FALSE;
      number_append (&number, output);
      return TRUE;
    }

  const Meaning *meaning = look_up (self, name, error);
  if (meaning == NULL)
    return FALSE;
  self->output += strlen (meaning->text);
  if (self->output > MAX_OUTPUT)
    return refuse (error, _ ("The params expand to more than %d MiB of text. Put large data in a file."),
                   MAX_OUTPUT >> 20);
  g_string_append (output, meaning->text);
  return TRUE;
}

static void
blame (Expansion *self, const char *formula, GError **error)
{
  if (self->blamed)
    return;

  gsize length = strcspn (formula, "}");
  g_autofree char *quoted = g_utf8_make_valid (formula, MIN (length, MAX_QUOTED));
  g_prefix_error (error, "%s%s: ", quoted, length > MAX_QUOTED ? "…" : formula[length] == '}' ? "}" : "");
  self->blamed = TRUE;
}

static char *
expand (Expansion *self, const char *text, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);

  for (self->at = text; *self->at != '\0';)
    {
      const char *start = self->at++;
      if (*start != '{' && *start != '}')
        g_string_append_c (output, *start);
      else if (*self->at == *start)
        g_string_append_c (output, *self->at++);
      else if (*start == '}')
        {
          refuse (error, _ ("A \"}\" has no \"{\" before it. Write \"}}\" for the brace itself."));
          return NULL;
        }
      else if (!append_formula (self, output, error))
        {
          blame (self, start, error);
          return NULL;
        }
    }
  return g_string_free (g_steal_pointer (&output), FALSE);
}

char *
formula_expand_with (const char *text, FormulaNames names, GError **error)
{
  g_autoptr (GHashTable) meanings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) meaning_free);
  return expand (&(Expansion){ names, meanings }, text, error);
}

static const char *
get_from_table (gconstpointer table, const char *name)
{
  return table != NULL ? g_hash_table_lookup ((GHashTable *) table, name) : NULL;
}

static GStrv
list_table (gconstpointer table)
{
  g_autofree gpointer *names = table != NULL ? g_hash_table_get_keys_as_array ((GHashTable *) table, NULL) : NULL;
  return g_strdupv ((GStrv) names);
}

char *
formula_expand (const char *text, GHashTable *names, GError **error)
{
  return formula_expand_with (text, (FormulaNames){ names, get_from_table, list_table }, error);
}

char *
formula_escape (const char *text)
{
  GString *escaped = g_string_new (NULL);
  for (; *text != '\0'; text++)
    {
      if (*text == '{' || *text == '}')
        g_string_append_c (escaped, *text);
      g_string_append_c (escaped, *text);
    }
  return g_string_free (escaped, FALSE);
}

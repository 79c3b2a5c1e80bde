/* Conditions are not evaluated. Instead, each declaration and definition counts together with the conditions around
 * it. Where the text is hard to tell apart, more of it counts. */

#include "engine/source/outline.h"

#include "engine/experiment/words.h"
#include "engine/source/lexer.h"

/* The text of an #if and of its later branches so far. */
typedef struct
{
  char *text;
  gboolean is_written; /* to the outline */
} Condition;

/* Texts are tokens, each followed by a space. */
typedef struct
{
  GString *text, *conditions; /* the outline; and all of the program's conditions */
  GHashTable *macros;         /* name → GString of its definitions, each after a line with its conditions */
  GHashTable *settled;        /* names that no driver has a say in */
  GArray *open;               /* of Condition, the outermost first */

  guint braces, brackets;
  gboolean in_body, declares_type, after_bracket;
} Reader;

static void
condition_clear (Condition *self)
{
  g_free (self->text);
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
append_token (GString *text, const Token *token)
{
  g_string_append_c (g_string_append_len (text, token->text, token->length), ' ');
}

static void
write_conditions (Reader *self)
{
  for (guint i = 0; i < self->open->len; i++)
    {
      Condition *condition = &g_array_index (self->open, Condition, i);
      if (!condition->is_written)
        g_string_append_printf (self->text, "\n%s\n", condition->text);
      condition->is_written = TRUE;
    }
}

static void
define (Reader *self, const char *name, const char *line)
{
  GString *definitions = g_hash_table_lookup (self->macros, name);
  if (definitions == NULL)
    g_hash_table_insert (self->macros, g_strdup (name), definitions = g_string_new (NULL));

  /* The place counts too: a definition after a declaration does not reach it. */
  g_string_append_printf (definitions, "\n%zu ", self->text->len);
  for (guint i = 0; i < self->open->len; i++)
    g_string_append (definitions, g_array_index (self->open, Condition, i).text);
  g_string_append_printf (definitions, "\n%s", line);
}

static void
read_branch (Reader *self, const char *line)
{
  Condition *last = self->open->len > 0 ? &g_array_index (self->open, Condition, self->open->len - 1) : NULL;
  g_string_append (self->conditions, line);

  if (g_str_has_prefix (line, "# if"))
    g_array_append_vals (self->open, &(Condition){ g_strdup (line) }, 1);
  else if (last && g_str_has_prefix (line, "# el"))
    {
      g_autofree char *earlier = last->text;
      *last = (Condition){ g_strconcat (earlier, line, NULL) };
    }
  else if (last)
    {
      g_string_append (self->text, last->is_written ? line : "");
      g_array_set_size (self->open, self->open->len - 1);
    }
}

static void
read_directive (Reader *self, const char *line, const char *previous)
{
  if (g_str_has_prefix (line, "# if") || g_str_has_prefix (line, "# el") || g_str_has_prefix (line, "# endif"))
    read_branch (self, line);
  else if (g_str_has_prefix (line, "# define ") || g_str_has_prefix (line, "# undef "))
    {
      const char *rest = strchr (line + 2, ' ') + 1;
      g_autofree char *name = g_strndup (rest, word_get_length (rest));
      define (self, name, line);
      if (g_str_has_prefix (previous, "# ifndef ") && g_str_equal (previous + strlen ("# ifndef "), rest))
        g_hash_table_add (self->settled, g_steal_pointer (&name));
    }
  else if (!self->in_body || g_str_has_prefix (line, "# pragma pack"))
    {
      write_conditions (self);
      g_string_append (self->text, line);
    }
}

static void
read_code (Reader *self, const Token *token)
{
  gboolean opens = token_is (token, "{"), closes = token_is (token, "}");
  if (self->in_body)
    {
      self->braces += opens - closes;
      self->in_body = self->braces > 0;
      return;
    }

  write_conditions (self);
  append_token (self->text, token);
  self->brackets += token_is (token, "(") - (self->brackets > 0 && token_is (token, ")"));
  if (self->brackets == 0 && token_is (token, ";"))
    self->declares_type = FALSE;
  else if (self->brackets == 0)
    self->declares_type |= token_is (token, "struct") || token_is (token, "union") || token_is (token, "enum")
                           || token_is (token, "class") || token_is (token, "typedef") || token_is (token, "constexpr")
                           || token_is (token, "auto");

  /* "struct ALIGNED (16) {" ends as the head of a function does. */
  self->braces = self->in_body = opens && self->after_bracket && !self->declares_type;
  self->after_bracket = token_is (token, ")");
}

/* FALSE if its braces do not match, as where each branch of an #if opens a function. */
static gboolean
read_file (Reader *self, const SourceFile *file)
{
  g_autoptr (Lexer) lexer = lexer_new (file->text);
  g_autofree char *previous = g_strdup ("");

  for (Token token = lexer_next (lexer); token.kind != TOKEN_END;)
    if (token.in_directive)
      {
        GString *line = g_string_new (NULL);
        do
          append_token (line, &token);
        while ((token = lexer_next (lexer)).kind != TOKEN_END && !token.starts_line);
        read_directive (self, line->str, previous);
        g_free (previous);
        previous = g_string_free (line, FALSE);
      }
    else
      {
        read_code (self, &token);
        token = lexer_next (lexer);
      }
  g_string_append (self->text, "\n\n");
  return !self->in_body;
}

static void
append_definitions (gpointer name, gpointer definitions, gpointer text)
{
  g_string_append (text, ((GString *) definitions)->str);
}

/* Appends to @text the definitions of the macros in it, and in those. Gives the set of its names. */
static GHashTable *
follow_macros (const Reader *self, GString *text)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean pastes = FALSE;

  for (gsize at = 0; at < text->len; at++)
    {
      const char *word = text->str + at;
      gsize length = strcspn (word, " \n");
      at += length;

      /* Pasting can make any name. */
      if (!pastes && g_str_has_prefix (word, "# # "))
        {
          pastes = TRUE;
          g_hash_table_foreach (self->macros, append_definitions, text);
        }
      else if (length > 0 && word_get_length (word) == length)
        {
          char *name = g_strndup (word, length);
          GString *definitions = g_hash_table_lookup (self->macros, name);
          if (g_hash_table_add (names, name) && definitions)
            g_string_append (text, definitions->str);
        }
    }
  return names;
}

static GStrv
list_names (const Reader *self, GHashTable *names, GHashTable *also_in)
{
  static const char *const directives[] = { "if",   "ifdef", "ifndef",  "elif",   "elifdef", "elifndef",
                                            "else", "endif", "defined", "define", "undef",   NULL };
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (names), (GCompareFunc) strcmp);
  for (const GList *each = sorted; each; each = each->next)
    if (!g_hash_table_contains (self->settled, each->data) && !g_strv_contains (directives, each->data)
        && g_hash_table_contains (also_in, each->data))
      g_strv_builder_add (list, each->data);
  return g_strv_builder_end (list);
}

static void
read_option (Reader *self, const char *option)
{
  if (!g_str_has_prefix (option, "-D") && !g_str_has_prefix (option, "-U"))
    {
      g_string_append_printf (self->text, "%s ", option);
      return;
    }

  g_autoptr (GBytes) bytes = g_bytes_new (option + 2, strlen (option + 2));
  g_autoptr (Lexer) lexer = lexer_new (bytes);
  g_autoptr (GString) line = g_string_new (option[1] == 'D' ? "# define " : "# undef ");
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    append_token (line, &token);

  char *name = g_strndup (option + 2, word_get_length (option + 2));
  define (self, name, line->str);
  g_hash_table_add (self->settled, name);
}

Outline *
outline_new (const Sources *sources)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) conditions = g_string_new (NULL);
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_string);
  g_autoptr (GHashTable) settled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Condition));
  g_array_set_clear_func (open, (GDestroyNotify) condition_clear);

  Reader reader = { text, conditions, macros, settled, open };
  for (char **option = sources->options; *option; option++)
    read_option (&reader, *option);
  for (guint i = 0; i < sources->files->len; i++)
    {
      reader = (Reader){ text, conditions, macros, settled, open };
      if (!read_file (&reader, sources->files->pdata[i]))
        g_string_append_printf (text, "0%s %s", sources->hash, conditions->str);
      g_array_set_size (open, 0);
    }

  g_autoptr (GHashTable) names = follow_macros (&reader, text);
  g_autoptr (GHashTable) tested = follow_macros (&reader, conditions);
  Outline self = { g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, (gssize) text->len),
                   list_names (&reader, names, names), list_names (&reader, tested, names),
                   list_names (&reader, tested, tested) };
  return g_memdup2 (&self, sizeof self);
}

void
outline_free (Outline *self)
{
  g_free (self->hash);
  g_strfreev (self->names);
  g_strfreev (self->tested);
  g_strfreev (self->all_tested);
  g_free (self);
}

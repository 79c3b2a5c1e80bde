#include "engine/source/usage.h"

#include "engine/source/lexer.h"

/* The functions that take a dimension. */
static const char *const queries[] = {
  "get_global_id", "get_global_size", "get_global_offset",       "get_local_id", "get_local_size",
  "get_group_id",  "get_num_groups",  "get_enqueued_local_size", NULL,
};

static const char *const group_words[] = { "local", "__local", "barrier", NULL };
static const char *const group_prefixes[] = {
  "get_local_",         "get_group_",  "get_num_groups", "get_enqueued_",     "get_sub_group_",
  "get_num_sub_groups", "work_group_", "sub_group_",     "async_work_group_", NULL,
};

typedef struct
{
  guint start, end;
} Span;

/* All that one name is defined as: overloads, and both sides of an #if. */
typedef struct
{
  GArray *spans;
  gboolean is_function;
  gboolean is_macro;
  gboolean passes_dimension; /* as in "#define ID(d) get_global_id (d)" */
  guint dimensions;          /* 2 for "#define Y 1" */
  gboolean reached;
} Definition;

typedef struct
{
  GPtrArray *lexers;
  GArray *tokens; /* a TOKEN_END follows each file */
  GHashTable *definitions;
  GPtrArray *pending;
  GString *word;
  Usage *usage;
  const char *image; /* a parameter's name, or NULL */
  PixelKind *kind;   /* of a call on that image */
} Scan;

static void
definition_free (Definition *self)
{
  g_array_unref (self->spans);
  g_free (self);
}

static const Token *
get_token (Scan *self, guint index)
{
  return &g_array_index (self->tokens, Token, MIN (index, self->tokens->len - 1));
}

static gboolean
is (Scan *self, guint index, const char *text)
{
  return token_is (get_token (self, index), text);
}

/* Valid until the next call. */
static const char *
get_word (Scan *self, guint index)
{
  const Token *token = get_token (self, index);
  return g_string_append_len (g_string_truncate (self->word, 0), token->text, token->length)->str;
}

static Definition *
find_definition (Scan *self, guint index)
{
  return g_hash_table_lookup (self->definitions, get_word (self, index));
}

/* How many dimensions a range needs for the token to be one of them; 0 if it is no small number. */
static guint
count_dimensions (Scan *self, guint index)
{
  const Token *token = get_token (self, index);
  if (token->kind == TOKEN_NUMBER && token->text[0] <= '2' && strspn (token->text + 1, "uUlL") == token->length - 1)
    return token->text[0] - '0' + 1;

  const Definition *definition = find_definition (self, index);
  return definition != NULL ? definition->dimensions : 0;
}

static Definition *
define (Scan *self, guint name, Span span)
{
  Definition *definition = find_definition (self, name);
  if (definition == NULL)
    {
      definition = g_new0 (Definition, 1);
      definition->spans = g_array_new (FALSE, FALSE, sizeof (Span));
      g_hash_table_insert (self->definitions, g_strdup (get_word (self, name)), definition);
    }

  g_array_append_val (definition->spans, span);
  for (guint i = span.start; i < span.end; i++)
    if (g_strv_contains (queries, get_word (self, i)) && (i + 1 == span.end || count_dimensions (self, i + 2) == 0))
      definition->passes_dimension = TRUE;
  return definition;
}

/* Whether the tokens, up to a semicolon, may declare a variable that can be written. It errs towards yes. */
static gboolean
may_declare_variable (Scan *self, guint start)
{
  gboolean is_constant = FALSE;
  guint i = start, depth = 0;
  for (; get_token (self, i)->kind != TOKEN_END && (depth > 0 || !(is (self, i, ";") || is (self, i, "="))); i++)
    {
      if (depth == 0 && is (self, i, "typedef"))
        return FALSE;

      /* A function, unless a macro hides what it is. */
      if (depth == 0 && is (self, i, "(") && !is (self, i - 1, "__attribute__"))
        {
          const Definition *definition = find_definition (self, i - 1);
          return definition != NULL && definition->is_macro && !is_constant;
        }

      depth += is (self, i, "(") + is (self, i, "{");
      depth -= depth > 0 && (is (self, i, ")") || is (self, i, "}"));
      if (depth == 0
          && (is (self, i, "*") || is (self, i, "const") || is (self, i, "constant") || is (self, i, "__constant")))
        is_constant = !is (self, i, "*");
    }
  return i > start && !is_constant && !is (self, i - 1, "}");
}

/* Whether a variable with static storage starts here, in a function or in a macro. */
static gboolean
starts_static_variable (Scan *self, guint index, gboolean in_macro)
{
  gboolean is_global = is (self, index, "global") || is (self, index, "__global");
  if (!is (self, index, "static") && !(in_macro && is_global))
    return FALSE;

  /* A macro may hold a qualifier alone, a parameter or a pointer's type. */
  for (guint i = index + 1; in_macro; i++)
    if (get_token (self, i)->starts_line || get_token (self, i)->kind == TOKEN_END || is (self, i, "(")
        || (is_global && is (self, i, "*")))
      return FALSE;
    else if (is (self, i, ";") || is (self, i, "="))
      break;
  return may_declare_variable (self, index);
}

/* Returns the index of the directive's last token. */
static guint
index_directive (Scan *self, guint start)
{
  guint end = start + 1;
  while (!get_token (self, end)->starts_line && get_token (self, end)->kind != TOKEN_END)
    end++;

  if (end >= start + 3 && is (self, start + 1, "define"))
    {
      Span body = { start + 3, end };
      Definition *definition = define (self, start + 2, body);
      definition->is_macro = TRUE;
      for (guint i = body.start; i < end; i++)
        self->usage->has_variables |= starts_static_variable (self, i, TRUE);
      if (end == body.start + 1)
        definition->dimensions = count_dimensions (self, body.start);
    }
  return end - 1;
}

/* Finds the macros, the typedefs and the functions. A function's name is the last one before a parenthesis. */
static void
index_tokens (Scan *self, guint start)
{
  guint braces = 0, parentheses = 0, name = G_MAXUINT, type_start = G_MAXUINT;

  for (guint i = start; get_token (self, i)->kind != TOKEN_END; i++)
    {
      if (get_token (self, i)->in_directive)
        {
          gboolean leads = i == start;
          i = index_directive (self, i);
          start = leads ? i + 1 : start;
        }
      else if (is (self, i, "("))
        parentheses++;
      else if (is (self, i, ")"))
        parentheses -= parentheses > 0;
      else if (is (self, i, "{"))
        braces++;
      else if (is (self, i, "typedef"))
        type_start = i + 1;
      else if (braces > 0 && starts_static_variable (self, i, FALSE))
        self->usage->has_variables = TRUE;
      else if (is (self, i, ";"))
        {
          if (type_start < i)
            define (self, i - 1, (Span){ type_start, i - 1 });
          type_start = G_MAXUINT;
          if (braces == 0)
            {
              self->usage->has_variables |= may_declare_variable (self, start);
              start = i + 1, name = G_MAXUINT;
            }
        }
      else if (is (self, i, "}") && braces > 0 && --braces == 0 && name != G_MAXUINT)
        {
          define (self, name, (Span){ start, i })->is_function = TRUE;
          start = i + 1, name = G_MAXUINT, parentheses = 0;
        }
      else if (braces == 0 && is (self, i, "="))
        name = G_MAXUINT;
      else if (braces == 0 && parentheses == 0 && get_token (self, i)->kind == TOKEN_NAME && is (self, i + 1, "(")
               && !is (self, i, "__attribute__"))
        name = i;
    }
}

static void
add_text (Scan *self, GBytes *text)
{
  Lexer *lexer = lexer_new (text);
  guint start = self->tokens->len;
  Token token;

  g_ptr_array_add (self->lexers, lexer);
  do
    {
      token = lexer_next (lexer);
      g_array_append_val (self->tokens, token);
    }
  while (token.kind != TOKEN_END);
  index_tokens (self, start);
}

static void
add_options (Scan *self, GStrv options)
{
  GString *text = g_string_new (NULL);

  for (; *options != NULL; options++)
    if (g_str_has_prefix (*options, "-D"))
      {
        g_auto (GStrv) parts = g_strsplit (*options, "=", 2);
        g_string_append_printf (text, "#define %s %s\n", parts[0] + 2, parts[1] != NULL ? parts[1] : "1");
      }

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  add_text (self, bytes);
}

static gboolean
is_about_groups (const char *word)
{
  for (const char *const *prefix = group_prefixes; *prefix != NULL; prefix++)
    if (g_str_has_prefix (word, *prefix))
      return TRUE;
  return g_strv_contains (group_words, word);
}

static void
reach (Scan *self, Definition *definition)
{
  if (definition == NULL || definition->reached)
    return;
  definition->reached = TRUE;
  g_ptr_array_add (self->pending, definition);
}

static void
note_image_call (Scan *self, guint index, const char *word)
{
  const char *suffix = g_str_has_prefix (word, "read_image")    ? word + strlen ("read_image")
                       : g_str_has_prefix (word, "write_image") ? word + strlen ("write_image")
                                                                : "";
  PixelKind kind = g_str_equal (suffix, "f") || g_str_equal (suffix, "h") ? PIXEL_FLOAT
                   : g_str_equal (suffix, "i")                            ? PIXEL_SIGNED
                   : g_str_equal (suffix, "ui")                           ? PIXEL_UNSIGNED
                                                                          : PIXEL_UNKNOWN;
  if (kind == PIXEL_UNKNOWN)
    return;

  self->usage->pixel_kinds |= 1U << kind;
  if (self->image && *self->kind == PIXEL_UNKNOWN && is (self, index + 2, self->image))
    *self->kind = kind;
}

static void
visit (Scan *self, Span span)
{
  for (guint i = span.start; i < span.end; i++)
    {
      if (get_token (self, i)->kind != TOKEN_NAME)
        continue;

      Definition *definition = find_definition (self, i);
      const char *word = get_word (self, i);
      gboolean takes_dimension =
          g_strv_contains (queries, word) || (definition != NULL && definition->passes_dimension);

      self->usage->uses_groups |= is_about_groups (word);
      self->usage->uses_local_memory |= g_str_equal (word, "local") || g_str_equal (word, "__local");
      self->usage->has_barrier |= g_str_has_suffix (word, "barrier") || g_str_equal (word, "wait_group_events");
      note_image_call (self, i, word);
      if (takes_dimension && is (self, i + 1, "(") && is (self, i + 3, ")"))
        self->usage->dimensions = MAX (self->usage->dimensions, count_dimensions (self, i + 2));
      reach (self, definition);
    }
}

static void
scan_kernel (const Sources *sources, const char *kernel_name, Usage *usage, const char *image, PixelKind *kind)
{
  g_autoptr (GPtrArray) lexers = g_ptr_array_new_with_free_func ((GDestroyNotify) lexer_free);
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) definition_free);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_autoptr (GString) word = g_string_new (NULL);
  Scan scan = { lexers, tokens, definitions, pending, word, usage, image, kind };

  *usage = (Usage){ .dimensions = 1 };

  /* Headers come first, as they do for the compiler. */
  add_options (&scan, sources->options);
  for (guint i = sources->files->len; i-- > 0;)
    add_text (&scan, ((const SourceFile *) sources->files->pdata[i])->text);

  Definition *kernel = g_hash_table_lookup (definitions, kernel_name);
  if (kernel == NULL || !kernel->is_function)
    {
      visit (&scan, (Span){ 0, tokens->len });
      return;
    }

  reach (&scan, kernel);
  for (guint i = 0; i < pending->len; i++)
    {
      const GArray *spans = ((Definition *) pending->pdata[i])->spans;
      for (guint j = 0; j < spans->len; j++)
        visit (&scan, g_array_index (spans, Span, j));
    }
}

void
usage_scan (const Sources *sources, const char *kernel_name, Usage *usage)
{
  scan_kernel (sources, kernel_name, usage, NULL, NULL);
}

PixelKind
usage_find_pixel_kind (const Sources *sources, const char *kernel_name, const char *image)
{
  Usage usage;
  PixelKind kind = PIXEL_UNKNOWN;
  scan_kernel (sources, kernel_name, &usage, image, &kind);
  for (PixelKind shared = PIXEL_FLOAT; kind == PIXEL_UNKNOWN && shared <= PIXEL_UNSIGNED; shared++)
    kind = usage.pixel_kinds == 1U << shared ? shared : kind;
  return kind;
}

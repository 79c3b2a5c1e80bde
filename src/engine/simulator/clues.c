#include "engine/simulator/clues.h"

#include "engine/experiment/text-file.h"
#include "engine/source/lexer.h"

static const char *const misleading_calls[] = { "get_image_*", "read_imagei", "read_imageui" };

char *
clues_get_line (const SourceFile *file, guint line)
{
  gsize size;
  const char *at = g_bytes_get_data (file->text, &size);
  if (size == 0)
    return g_strdup ("");

  const char *end = at + size;
  for (guint i = 1; i < line && at < end; i++)
    at = text_skip_line (at, end);
  return g_strndup (at, at < end ? text_skip_line (at, end) - at : 0);
}

#define NAME "([A-Za-z_]\\w*)"
#define SUBSCRIPT "\\s*(\\[(?:[^][]++|(?-1))*\\])"

/* A load is placed at the start of its expression, and a store at its operator. */
char *
clues_find_array (const char *line, guint column, gboolean *is_flat)
{
  if (column == 0 || column > strlen (line))
    return NULL;

  static const char *const after = "^(?:atom\\w+\\s*\\(\\s*&?\\s*|\\+\\+|--)?" NAME SUBSCRIPT "(\\s*\\[)?";
  static const char *const before = "(?<![\\w.>])" NAME SUBSCRIPT "((?:" SUBSCRIPT ")*)(?:\\.\\w+)*\\s*$";
  gboolean is_operator = strchr ("=+-*/%&|^<>", line[column - 1]) != NULL;
  g_autofree char *left = g_strndup (line, column - 1);

  for (guint tries = is_operator ? 2 : 1; tries > 0; tries--)
    {
      g_autoptr (GRegex) regex = g_regex_new (tries == 2 ? before : after, G_REGEX_RAW, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      if (g_regex_match (regex, tries == 2 ? left : line + column - 1, 0, &match))
        {
          g_autofree char *more = g_match_info_fetch (match, 3);
          *is_flat = more == NULL || *more == '\0';
          return g_match_info_fetch (match, 1);
        }
    }
  return NULL;
}

static gboolean
is_local (const Token *token)
{
  return token_is (token, "local") || token_is (token, "__local");
}

const ElementType *
clues_find_local_type (const Sources *sources, const char *name)
{
  const ElementType *found = NULL;
  for (guint i = 0; i < sources->files->len; i++)
    {
      g_autoptr (Lexer) lexer = lexer_new (((SourceFile *) sources->files->pdata[i])->text);
      Token qualifier = { 0 }, type = { 0 };
      for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END; qualifier = type, type = token)
        if (qualifier.kind == TOKEN_NAME && is_local (&qualifier) && token_is (&token, name))
          {
            g_autofree char *type_name = g_strndup (type.text, type.length);
            const ElementType *declared = element_type_from_name (type_name);
            if (declared == NULL || (found && found != declared))
              return NULL;
            found = declared;
          }
    }
  return found;
}

static void
note_call (UnsetClues *clues, const Token *token)
{
  g_autofree char *name = g_strndup (token->text, token->length);
  for (gsize i = 0; clues->misleading_call == NULL && i < G_N_ELEMENTS (misleading_calls); i++)
    if (g_pattern_match_simple (misleading_calls[i], name))
      clues->misleading_call = g_intern_string (name);
}

/* read_imagef() misleads only without a sampler, so its arguments are counted. */
typedef struct
{
  gboolean is_open;
  int depth;
  guint commas;
} ImageRead;

static void
follow_image_read (UnsetClues *clues, ImageRead *read, const Token *token)
{
  if (token_is (token, "read_imagef"))
    *read = (ImageRead){ TRUE };
  read->depth += token_is (token, "(") - token_is (token, ")");
  read->commas += read->depth == 1 && token_is (token, ",");
  if (!read->is_open || read->depth > 0 || !token_is (token, ")"))
    return;

  read->is_open = FALSE;
  if (read->commas == 1)
    clues->misleading_call = "read_imagef";
}

static guint
count_name (const Sources *sources, const char *name)
{
  guint count = 0;
  for (guint i = 0; i < sources->files->len; i++)
    {
      g_autoptr (Lexer) lexer = lexer_new (((SourceFile *) sources->files->pdata[i])->text);
      for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
        count += token_is (&token, name);
    }
  return count;
}

/* After the word "kernel": reads up to the kernel's name, and past its body if @kernel cannot lead there. */
static void
skip_other_kernel (Lexer *lexer, const Sources *sources, const char *kernel)
{
  Token token = lexer_next (lexer);
  if (!token_is (&token, "void") || (token = lexer_next (lexer)).kind != TOKEN_NAME || token_is (&token, kernel))
    return;
  g_autofree char *name = g_strndup (token.text, token.length);
  if (g_str_has_prefix (name, "__") || count_name (sources, name) > 1)
    return;

  for (int depth = 0; (token = lexer_next (lexer)).kind != TOKEN_END;)
    if (token_is (&token, "{"))
      depth++;
    else if (token_is (&token, "}") && --depth <= 0)
      return;
}

/* Errs towards yes. A declaration starts with two names or with a name and a star, and the sign of a missing value is
 * that no "=" comes before its end, or that it goes on after a comma. */
static void
read_statements (UnsetClues *clues, GBytes *text, const Sources *sources, const char *kernel)
{
  g_autoptr (Lexer) lexer = lexer_new (text);
  guint position = 0;
  int depth = 0;
  gboolean declares = FALSE, assigns = FALSE;
  Token first = { 0 };
  ImageRead image_read = { 0 };
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END; position++)
    {
      if (!token.in_directive && (token_is (&token, "kernel") || token_is (&token, "__kernel")))
        {
          skip_other_kernel (lexer, sources, kernel);
          position = G_MAXUINT;
          continue;
        }
      if (token.kind == TOKEN_NAME)
        note_call (clues, &token);
      follow_image_read (clues, &image_read, &token);
      if (position == 0)
        first = token;
      if (position == 1)
        declares = first.kind == TOKEN_NAME && (token.kind == TOKEN_NAME || token_is (&token, "*"))
                   && !token_is (&first, "return");

      depth += token_is (&token, "(") - token_is (&token, ")");
      assigns |= token_is (&token, "=");
      gboolean ends = token_is (&token, ";");
      clues->may_leave_unset |= is_local (&token) || (ends && token.in_directive) || (declares && ends && !assigns)
                                || (declares && depth == 0 && token_is (&token, ","));
      if (ends || token_is (&token, "{") || token_is (&token, "}") || token.in_directive
          || (position == 1 && token_is (&first, "for")))
        {
          position = G_MAXUINT;
          depth = 0;
          declares = assigns = FALSE;
        }
    }
}

UnsetClues
clues_on_unset_values (const Sources *sources, const char *kernel)
{
  UnsetClues clues = { .may_leave_unset = sources->incomplete };
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      clues.may_leave_unset |= file->form != SOURCE_TEXT;
      read_statements (&clues, file->text, sources, kernel);
    }
  return clues;
}

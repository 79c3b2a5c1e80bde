#include "engine/source/lexer.h"

#include "engine/experiment/text-file.h"

struct Lexer
{
  char *text; /* with continued lines joined, and LF for each line end */
  const char *at;
  gboolean in_directive;

  GArray *joins; /* of gsize: where in the text a line end was left out */
  gsize counted;
  guint n_ends, n_joins; /* in the text that has been counted */

  GBytes *given;
  gsize given_line, joined_line; /* where one and the same line starts in each text */
};

/* How much is kept of the line from @text to @next, apart from its end. */
static gsize
measure_line (const char *text, const char *next, gboolean *continued)
{
  while (next > text && g_ascii_isspace (next[-1]))
    next--;
  *continued = next > text && next[-1] == '\\';
  return next - text - *continued;
}

static char *
join_lines (const char *text, gsize size, GArray *joins)
{
  GString *joined = g_string_sized_new (size + 1);

  for (const char *end = text + size, *next; text < end; text = next)
    {
      gboolean continued;
      next = text_skip_line (text, end);
      g_string_append_len (joined, text, (gssize) measure_line (text, next, &continued));
      if (!continued)
        g_string_append_c (joined, '\n');
      else
        g_array_append_val (joins, joined->len);
    }
  return g_string_free (joined, FALSE);
}

Lexer *
lexer_new (GBytes *text)
{
  Lexer *self = g_new0 (Lexer, 1);
  self->given = g_bytes_ref (text);
  self->joins = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->at = self->text = join_lines (g_bytes_get_data (text, NULL), g_bytes_get_size (text), self->joins);
  return self;
}

void
lexer_free (Lexer *self)
{
  g_free (self->text);
  g_bytes_unref (self->given);
  g_array_unref (self->joins);
  g_free (self);
}

/* Says whether a line starts on the way. A line end inside a block comment is none. */
static gboolean
skip_space (Lexer *self)
{
  gboolean new_line = self->at == self->text;

  for (;;)
    {
      const char *at = self->at;
      if (g_ascii_isspace (*at))
        new_line |= *self->at++ == '\n';
      else if (at[0] == '/' && at[1] == '/')
        self->at = strchrnul (at, '\n');
      else if (at[0] == '/' && at[1] == '*')
        {
          for (at += 2; *at != '\0' && !(at[0] == '*' && at[1] == '/');)
            at++;
          self->at = *at != '\0' ? at + 2 : at;
        }
      else
        return new_line;
    }
}

static gboolean
is_name_part (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

/* Moves to after @closer. Without one, it moves to the end of the line and gives FALSE. */
static gboolean
skip_quoted (Lexer *self, char closer, gboolean has_escapes)
{
  for (self->at++; *self->at != '\0' && *self->at != '\n'; self->at++)
    {
      if (*self->at == closer)
        {
          self->at++;
          return TRUE;
        }
      self->at += has_escapes && self->at[0] == '\\' && self->at[1] != '\0' && self->at[1] != '\n';
    }
  return FALSE;
}

static TokenKind
skip_token (Lexer *self, gboolean header)
{
  char first = *self->at;

  if (first == '\0')
    return TOKEN_END;
  if (header && (first == '"' || first == '<'))
    return skip_quoted (self, first == '<' ? '>' : '"', FALSE) ? TOKEN_HEADER : TOKEN_QUOTED;
  if (first == '"' || first == '\'')
    {
      skip_quoted (self, first, TRUE);
      return TOKEN_QUOTED;
    }

  self->at++;
  if (!is_name_part (first))
    return TOKEN_SYMBOL;

  gboolean number = g_ascii_isdigit (first);
  while (is_name_part (*self->at) || (number && *self->at == '.'))
    self->at++;
  return number ? TOKEN_NUMBER : TOKEN_NAME;
}

static Token
read_token (Lexer *self, gboolean header)
{
  Token token = { .starts_line = skip_space (self) };

  if (token.starts_line)
    self->in_directive = *self->at == '#';
  token.in_directive = self->in_directive;
  token.text = self->at;
  token.kind = skip_token (self, header && !token.starts_line);
  token.length = self->at - token.text;
  return token;
}

Token
lexer_next (Lexer *self)
{
  return read_token (self, FALSE);
}

Token
lexer_next_header (Lexer *self)
{
  return read_token (self, TRUE);
}

guint
lexer_get_line (Lexer *self, const Token *token)
{
  for (; self->text + self->counted < token->text; self->counted++)
    self->n_ends += self->text[self->counted] == '\n';
  while (self->n_joins < self->joins->len && g_array_index (self->joins, gsize, self->n_joins) <= self->counted)
    self->n_joins++;
  return 1 + self->n_ends + self->n_joins;
}

gsize
lexer_get_offset (Lexer *self, const char *byte)
{
  gsize size, offset = byte - self->text;
  const char *given = g_bytes_get_data (self->given, &size);

  while (self->given_line < size)
    {
      gboolean continued;
      const char *next = text_skip_line (given + self->given_line, given + size);
      gsize length = measure_line (given + self->given_line, next, &continued);
      length += !continued;
      if (offset < self->joined_line + length)
        break;
      self->joined_line += length;
      self->given_line = next - given;
    }
  return self->given_line + offset - self->joined_line;
}

gboolean
token_is (const Token *self, const char *text)
{
  return self->text[0] == text[0] && strncmp (self->text, text, self->length) == 0 && text[self->length] == '\0';
}

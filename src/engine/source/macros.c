#include "engine/source/macros.h"

#define MAX_TRIES 1024             /* combinations of definitions, for one question */
#define MAX_WORK (8 * 1024 * 1024) /* bytes of tokens that are moved or made */
#define MAX_DEPTH 64

typedef struct
{
  const char *text;
  TokenKind kind; /* TOKEN_END marks where the expansion of the macro @text ends */
  gboolean spaced;
  ByteOrigin slash;
} Piece;

typedef struct
{
  GPtrArray *parameters; /* of names; NULL for a macro that takes none */
  gboolean is_variadic;
  GArray *body; /* of Piece */
} Definition;

typedef struct
{
  const GPtrArray *definitions;
  guint chosen;
} Choice;

struct Macros
{
  GStringChunk *texts;     /* equal texts are the same pointer */
  GHashTable *definitions; /* name → GPtrArray of Definition */
  GPtrArray *questions;    /* of GArray of Piece */
  GArray *choices;         /* of Choice, for the combination being tried */
  GHashTable *expanding;
  gsize work;
};

#define PIECE(pieces, i) (&g_array_index (pieces, Piece, i))

static GArray *
pieces_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Piece));
}

static gboolean
has_at (const GArray *pieces, guint i, const char *text)
{
  return i < pieces->len && g_str_equal (PIECE (pieces, i)->text, text);
}

static void
append (Macros *self, GArray *pieces, const Piece *piece)
{
  if (self->work < MAX_WORK)
    {
      self->work += strlen (piece->text) + 1;
      g_array_append_vals (pieces, piece, 1);
    }
}

static void
definition_free (Definition *self)
{
  g_clear_pointer (&self->parameters, g_ptr_array_unref);
  g_array_unref (self->body);
  g_free (self);
}

Macros *
macros_new (void)
{
  Macros *self = g_new0 (Macros, 1);
  self->texts = g_string_chunk_new (4096);
  self->definitions = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->questions = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  self->expanding = g_hash_table_new (NULL, NULL);
  return self;
}

void
macros_free (Macros *self)
{
  g_string_chunk_free (self->texts);
  g_hash_table_unref (self->definitions);
  g_ptr_array_unref (self->questions);
  g_array_unref (self->choices);
  g_hash_table_unref (self->expanding);
  g_free (self);
}

static GArray *
read_line (Macros *self, Lexer *lexer, Token *token, gpointer owner, gboolean is_operand)
{
  int depth = 0;
  GArray *pieces = pieces_new ();
  for (const char *end = token->text; token->kind != TOKEN_END && !token->starts_line; *token = lexer_next (lexer))
    {
      depth += token_is (token, "(") - token_is (token, ")");
      if (is_operand && depth < 0)
        break;

      g_autofree char *text = g_strndup (token->text, token->length);
      Piece piece = { g_string_chunk_insert_const (self->texts, text), token->kind, token->text != end };
      const char *first = token->text + (*text == '"');
      if (*first == '/')
        piece.slash = (ByteOrigin){ owner, lexer_get_offset (lexer, first) };
      g_array_append_val (pieces, piece);
      end = token->text + token->length;
    }
  return pieces;
}

/* Takes @line, which starts with the macro's name. */
static void
define (Macros *self, GArray *line, const char *separator)
{
  const char *name = line->len > 0 ? PIECE (line, 0)->text : "";
  Definition *definition = g_new0 (Definition, 1);
  guint i = 1;

  if (has_at (line, 1, "(") && !PIECE (line, 1)->spaced)
    {
      definition->parameters = g_ptr_array_new ();
      for (; i < line->len && !has_at (line, i - 1, ")"); i++)
        {
          if (PIECE (line, i)->kind == TOKEN_NAME)
            g_ptr_array_add (definition->parameters, (gpointer) PIECE (line, i)->text);
          else if (has_at (line, i, ".") && (has_at (line, i - 1, "(") || has_at (line, i - 1, ",")))
            g_ptr_array_add (definition->parameters, g_string_chunk_insert_const (self->texts, "__VA_ARGS__"));
          definition->is_variadic |= has_at (line, i, ".");
        }
    }
  i += separator != NULL && has_at (line, i, separator);
  definition->body = g_array_remove_range (line, 0, MIN (i, line->len));

  GPtrArray *known = g_hash_table_lookup (self->definitions, name);
  if (known == NULL)
    g_hash_table_insert (self->definitions, (gpointer) name,
                         known = g_ptr_array_new_with_free_func ((GDestroyNotify) definition_free));
  g_ptr_array_add (known, definition);
}

void
macros_read_text (Macros *self, GBytes *text, gpointer owner)
{
  g_autoptr (Lexer) lexer = lexer_new (text);
  for (Token token = lexer_next (lexer); token.kind != TOKEN_END;)
    {
      gboolean is_hash = token.starts_line && token.in_directive;
      token = lexer_next (lexer);
      if (is_hash && token_is (&token, "define"))
        {
          token = lexer_next (lexer);
          define (self, read_line (self, lexer, &token, owner, FALSE), NULL);
        }
    }
}

void
macros_read_option (Macros *self, char *word)
{
  if (!g_str_has_prefix (word, "-D"))
    return;

  /* A first token, and a space after it, stand in for the flag. */
  g_autofree char *line = g_strconcat ("- ", word + 2, strchr (word, '=') ? "" : "=1", NULL);
  g_autoptr (GBytes) text = g_bytes_new_static (line, strlen (line));
  g_autoptr (Lexer) lexer = lexer_new (text);
  lexer_next (lexer);
  Token token = lexer_next (lexer);
  define (self, read_line (self, lexer, &token, word, FALSE), "=");
}

guint
macros_add_question (Macros *self, Lexer *lexer, Token *token, gpointer owner)
{
  g_ptr_array_add (self->questions, read_line (self, lexer, token, owner, TRUE));
  return self->questions->len - 1;
}

/* One more choice than there are definitions: the macro may be undefined. */
static const Definition *
choose (Macros *self, const Piece *piece)
{
  const GPtrArray *definitions = g_hash_table_lookup (self->definitions, piece->text);
  if (definitions == NULL || piece->kind != TOKEN_NAME || g_hash_table_contains (self->expanding, piece->text))
    return NULL;

  guint i = 0;
  while (i < self->choices->len && g_array_index (self->choices, Choice, i).definitions != definitions)
    i++;
  self->work += i;
  if (i == self->choices->len)
    g_array_append_vals (self->choices, &(Choice){ definitions }, 1);

  guint chosen = g_array_index (self->choices, Choice, i).chosen;
  return chosen < definitions->len ? definitions->pdata[chosen] : NULL;
}

static gboolean
choose_next (Macros *self)
{
  for (guint i = self->choices->len; i-- > 0; g_array_set_size (self->choices, i))
    {
      Choice *choice = &g_array_index (self->choices, Choice, i);
      const Definition *first = choice->definitions->pdata[0];
      if (++choice->chosen < choice->definitions->len + (first->parameters == NULL))
        return TRUE;
    }
  return FALSE;
}

/* @stack has the next piece last. */
static const Piece *
peek (Macros *self, GArray *stack)
{
  for (; stack->len > 0; g_array_set_size (stack, stack->len - 1))
    {
      const Piece *top = PIECE (stack, stack->len - 1);
      if (top->kind != TOKEN_END)
        return top;
      g_hash_table_remove (self->expanding, top->text);
    }
  return NULL;
}

static gboolean
pop (Macros *self, GArray *stack, Piece *piece)
{
  const Piece *top = peek (self, stack);
  if (top == NULL)
    return FALSE;
  *piece = *top;
  g_array_set_size (stack, stack->len - 1);
  return TRUE;
}

static void
push (Macros *self, GArray *stack, const GArray *pieces)
{
  for (guint i = pieces->len; i-- > 0;)
    append (self, stack, PIECE (pieces, i));
}

static void
read_arguments (Macros *self, GArray *stack, const Definition *definition, GPtrArray *arguments)
{
  int depth = 0;
  for (Piece piece; pop (self, stack, &piece) && (depth += (*piece.text == '(') - (*piece.text == ')')) > 0;)
    {
      gboolean takes_rest = definition->is_variadic && arguments->len >= definition->parameters->len;
      if (depth == 1 && (*piece.text == '(' || (*piece.text == ',' && !takes_rest)))
        g_ptr_array_add (arguments, pieces_new ());
      else
        append (self, arguments->pdata[arguments->len - 1], &piece);
    }
}

/* The pieces from @start to before @end, as a string. */
static Piece
stringify (Macros *self, const GArray *pieces, guint start, guint end)
{
  g_autoptr (GString) text = g_string_new ("\"");
  for (guint i = start; i < end; i++)
    g_string_append_printf (text, "%s%s", i > start && PIECE (pieces, i)->spaced ? " " : "", PIECE (pieces, i)->text);
  g_string_append_c (text, '"');
  return (Piece){ g_string_chunk_insert_const (self->texts, text->str), TOKEN_QUOTED, FALSE,
                  start < end ? PIECE (pieces, start)->slash : (ByteOrigin){ 0 } };
}

static const GArray *
find_argument (Macros *self, const Definition *definition, const GPtrArray *arguments, guint place)
{
  guint i;
  self->work += definition->parameters ? definition->parameters->len : 0;
  return definition->parameters && place < definition->body->len && self->work < MAX_WORK
                 && g_ptr_array_find (definition->parameters, PIECE (definition->body, place)->text, &i)
                 && i < arguments->len
             ? arguments->pdata[i]
             : NULL;
}

static gboolean
pastes_at (const GArray *body, guint i)
{
  return has_at (body, i, "#") && has_at (body, i + 1, "#") && !PIECE (body, i + 1)->spaced;
}

static void
paste (Macros *self, GArray *pieces, guint right)
{
  Piece *left = PIECE (pieces, right - 1);
  g_autofree char *text = g_strconcat (left->text, PIECE (pieces, right)->text, NULL);
  self->work += strlen (text) + pieces->len - right;
  left->text = g_string_chunk_insert_const (self->texts, text);
  g_array_remove_index (pieces, right);
}

static void expand (Macros *self, const GArray *pieces, guint depth, GArray *result);

static void
substitute (Macros *self, const Definition *definition, const GPtrArray *arguments, guint depth, GArray *result)
{
  const GArray *body = definition->body;
  for (guint i = 0, left = 0; i < body->len && self->work++ < MAX_WORK; i++)
    {
      gboolean is_pasted = pastes_at (body, i) && i + 2 < body->len;
      i += is_pasted ? 2 : 0;

      guint start = result->len;
      gboolean spaced = PIECE (body, i)->spaced;
      const GArray *quoted = has_at (body, i, "#") ? find_argument (self, definition, arguments, i + 1) : NULL;
      const GArray *argument = find_argument (self, definition, arguments, i);
      if (quoted)
        {
          Piece string = stringify (self, quoted, 0, quoted->len);
          append (self, result, &string);
          i++;
        }
      else if (argument && (is_pasted || pastes_at (body, i + 1)))
        for (guint j = 0; j < argument->len; j++)
          append (self, result, PIECE (argument, j));
      else if (argument)
        expand (self, argument, depth + 1, result);
      else
        append (self, result, PIECE (body, i));

      left = is_pasted ? left : start;
      if (start < result->len && left < start)
        paste (self, result, start);
      else if (start < result->len)
        PIECE (result, start)->spaced = spaced;
    }
}

static void
expand (Macros *self, const GArray *pieces, guint depth, GArray *result)
{
  g_autoptr (GArray) stack = pieces_new ();
  push (self, stack, pieces);

  for (Piece piece; pop (self, stack, &piece);)
    {
      const Definition *definition = depth < MAX_DEPTH && self->work < MAX_WORK ? choose (self, &piece) : NULL;
      const Piece *next = definition && definition->parameters ? peek (self, stack) : NULL;
      if (definition == NULL || (definition->parameters && (next == NULL || *next->text != '(')))
        {
          append (self, result, &piece);
          continue;
        }

      g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
      g_autoptr (GArray) replacement = pieces_new ();
      if (definition->parameters)
        read_arguments (self, stack, definition, arguments);
      substitute (self, definition, arguments, depth, replacement);
      if (replacement->len > 0)
        PIECE (replacement, 0)->spaced = piece.spaced;

      g_hash_table_add (self->expanding, (gpointer) piece.text);
      append (self, stack, &(Piece){ piece.text, TOKEN_END });
      push (self, stack, replacement);
    }
}

static void
add_name (Macros *self, const GArray *pieces, GArray *names)
{
  guint end = 0;
  while (end < pieces->len && !has_at (pieces, end, ">"))
    end++;

  gboolean is_quoted = pieces->len > 0 && *PIECE (pieces, 0)->text == '"';
  if (!is_quoted && !(has_at (pieces, 0, "<") && end < pieces->len))
    return;

  Piece string = is_quoted ? *PIECE (pieces, 0) : stringify (self, pieces, 1, end);
  gsize length = strlen (string.text);
  if (length > 2)
    g_array_append_vals (names, &(HeaderName){ g_strndup (string.text + 1, length - 2), is_quoted, string.slash }, 1);
}

static void
header_name_clear (gpointer data)
{
  g_free (((HeaderName *) data)->name);
}

GArray *
macros_answer (Macros *self, guint question)
{
  GArray *names = g_array_new (FALSE, FALSE, sizeof (HeaderName));
  g_array_set_clear_func (names, header_name_clear);
  g_array_set_size (self->choices, 0);

  for (guint i = 0; i < MAX_TRIES && self->work < MAX_WORK && (i == 0 || choose_next (self)); i++)
    {
      g_autoptr (GArray) pieces = pieces_new ();
      expand (self, self->questions->pdata[question], 0, pieces);
      if (self->work < MAX_WORK)
        add_name (self, pieces, names);
    }
  return names;
}

#include "assist/rewrite/preprocessed.h"

#include "assist/rewrite/preprocessor.h"
#include "engine/source/lexer.h"

#define UNROLL_PRAGMA "^\\s*#\\s*pragma\\s+(unroll|nounroll|clang\\s+loop|ivdep)\\b.*$"
#define UNROLL_ATTRIBUTE "__attribute__\\s*\\(\\(\\s*opencl_unroll_hint\\s*(\\((?:[^()]|(?3))*\\))?\\s*\\)\\)"

typedef struct
{
  const char *text;
  guint offset, length, line, column;
} PlacedToken;

typedef struct
{
  guint start; /* in the text */
  guint file, line;
  GArray *tokens; /* of PlacedToken, with the columns that they have in the file; made when first needed */
} Line;

struct Preprocessed
{
  const AssistRequest *request;
  GString *text;
  GArray *lines;
  GArray **files; /* the PlacedTokens of each of the request's files; made when first needed */
};

static void
line_clear (gpointer line)
{
  g_clear_pointer (&((Line *) line)->tokens, g_array_unref);
}

void
preprocessed_free (Preprocessed *self)
{
  for (guint i = 0; i < self->request->files.len; i++)
    g_clear_pointer (&self->files[i], g_array_unref);
  g_free (self->files);
  g_array_unref (self->lines);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* Reads a marker such as: # 12 "/a/./b.h" 2 */
static gboolean
read_marker (const AssistRequest *request, guint unit, const char *text, Line *next)
{
  const char *open = strchr (text, '"'), *close = strrchr (text, '"');

  if (!g_str_has_prefix (text, "# ") || !g_ascii_isdigit (text[2]) || open == close)
    return FALSE;

  g_autofree char *escaped = g_strndup (open + 1, close - open - 1), *name = g_strcompress (escaped);
  g_autofree char *path = g_canonicalize_filename (name, "/");
  next->line = (guint) g_ascii_strtoull (text + 2, NULL, 10);
  next->file = unit;
  for (guint i = 0; i < request->files.len; i++)
    if (g_str_equal (request->files.items[i].path, path))
      next->file = i;
  return TRUE;
}

Preprocessed *
preprocessed_new (const AssistRequest *request, guint unit, GError **error)
{
  g_autofree char *output = preprocessor_run (request, unit, PREPROCESSED_MAX_SIZE, error);
  if (output == NULL)
    return NULL;

  g_autoptr (GRegex) hints = g_regex_new (UNROLL_PRAGMA "|(" UNROLL_ATTRIBUTE ")", G_REGEX_RAW, 0, NULL);
  Preprocessed *self = g_new (Preprocessed, 1);
  *self = (Preprocessed){ request, g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (Line)),
                          g_new0 (GArray *, request->files.len) };
  g_array_set_clear_func (self->lines, line_clear);

  Line line = { 0, unit, 1 };
  for (char *rest = output, *text; (text = strsep (&rest, "\n"));)
    if (!read_marker (request, unit, text, &line))
      {
        gboolean may_hint = strstr (text, "pragma") || strstr (text, "unroll");
        g_autofree char *plain = may_hint ? g_regex_replace_literal (hints, text, -1, 0, "", 0, NULL) : NULL;

        line.start = self->text->len;
        g_array_append_val (self->lines, line);
        g_string_append_c (g_string_append (self->text, plain ?: text), '\n');
        line.line++;
      }
  return self;
}

const GString *
preprocessed_get_text (const Preprocessed *self)
{
  return self->text;
}

static GArray *
list_tokens (const char *text, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, size);
  g_autoptr (Lexer) lexer = lexer_new (bytes);
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (PlacedToken));
  guint at = 0, column = 1;

  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    {
      guint offset = lexer_get_offset (lexer, token.text);

      for (; at < offset; at++)
        column = text[at] == '\n' || text[at] == '\r' ? 1 : column + ((text[at] & 0xc0) != 0x80);
      PlacedToken placed = { text + offset, offset, MIN (token.length, size - offset), lexer_get_line (lexer, &token),
                             column };
      g_array_append_val (tokens, placed);
    }
  return tokens;
}

/* The place of the first of the array's elements whose number at @field is over @value. They are sorted by it. */
static guint
find_first_over (GArray *array, glong field, guint value)
{
  guint low = 0, high = array->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (G_STRUCT_MEMBER (guint, array->data + (gsize) middle * g_array_get_element_size (array), field) > value)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

static gboolean
is_same (const PlacedToken *a, const PlacedToken *b)
{
  return a->length == b->length && memcmp (a->text, b->text, a->length) == 0;
}

/* The line starts and ends with the same tokens as in the file. What lies between comes from macros. */
static GArray *
align_tokens (Preprocessed *self, const Line *line)
{
  GBytes *contents = self->request->files.items[line->file].contents;
  if (self->files[line->file] == NULL)
    self->files[line->file] = list_tokens (g_bytes_get_data (contents, NULL) ?: "", g_bytes_get_size (contents));

  GArray *file = self->files[line->file];
  const char *text = self->text->str + line->start;
  GArray *tokens = list_tokens (text, strcspn (text, "\n"));
  guint first = find_first_over (file, G_STRUCT_OFFSET (PlacedToken, line), line->line - 1);
  guint end = MAX (first, find_first_over (file, G_STRUCT_OFFSET (PlacedToken, line), line->line));
  PlacedToken *made = (PlacedToken *) tokens->data, *given = (PlacedToken *) file->data;
  guint low = 0, high = tokens->len;

  while (low < high && first < end && is_same (&made[low], &given[first]))
    made[low++].column = given[first++].column;
  guint macro_column = first < end ? given[first].column : 0;
  while (low < high && first < end && is_same (&made[high - 1], &given[end - 1]))
    made[--high].column = given[--end].column;
  while (low < high)
    made[low++].column = macro_column;
  return tokens;
}

SitePlace
preprocessed_locate (Preprocessed *self, guint offset)
{
  Line *line =
      &g_array_index (self->lines, Line, find_first_over (self->lines, G_STRUCT_OFFSET (Line, start), offset) - 1);

  if (line->tokens == NULL)
    line->tokens = align_tokens (self, line);

  guint next = find_first_over (line->tokens, G_STRUCT_OFFSET (PlacedToken, offset), offset - line->start);
  return (SitePlace){ line->file, line->line,
                      next > 0 ? g_array_index (line->tokens, PlacedToken, next - 1).column : 0 };
}

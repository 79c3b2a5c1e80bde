/* What the name at a place is, and where it is defined. */

#include <glib/gi18n.h>

#include "assist/builtins.h"
#include "assist/glossary.h"
#include "assist/layout.h"
#include "assist/places.h"
#include "assist/spelling.h"

#define MAX_MACRO_BYTES 600
#define MAX_SIGNATURE_LINE 80

typedef struct
{
  const Unit *unit;
  char *word;
  TextSpan span;
  CXCursor cursor;
  CXCursor target; /* what the word names; null where that is not known */
} Subject;

static void
subject_clear (Subject *self)
{
  g_free (self->word);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Subject, subject_clear)

static gboolean
find_subject (Subject *self, AssistRequest *request, GError **error)
{
  const char *path = request->path;
  TextPlace place = request->place;
  const GPtrArray *units = units_get_parsed (request, error);
  self->unit = units ? units_find_reader (units, path) : NULL;
  const File *file = self->unit ? unit_find_file (self->unit, path, error) : NULL;
  if (file == NULL)
    return FALSE;

  ByteRange word = places_find_word (file, place);
  CXTranslationUnit parsed = self->unit->parsed;
  self->word = g_utf8_make_valid (file->Contents + word.start, (gssize) (word.end - word.start));
  self->span = places_get_span (file, place.line, word);
  self->cursor =
      clang_getCursor (parsed, clang_getLocationForOffset (parsed, clang_getFile (parsed, path), word.start));

  CXCursor referenced = clang_getCursorReferenced (self->cursor);
  CXCursor definition = clang_getCursorDefinition (referenced);
  self->target = clang_Cursor_isNull (definition) ? referenced : definition;

  /* On a keyword or a comment, Clang gives the declaration around it. */
  g_autofree char *name = spelling_take (clang_getCursorSpelling (self->target));
  if (*name == '\0' || !g_str_equal (name, self->word))
    self->target = clang_getNullCursor ();
  return TRUE;
}

/* A function that Clang declares by itself is placed at its first use, and has no more text than its name. */
static gboolean
is_users (const Subject *self)
{
  g_autofree char *path = places_get_path (self->unit, clang_getCursorLocation (self->target));
  if (*path == '\0' || self->target.kind != CXCursor_FunctionDecl || clang_isCursorDefinition (self->target))
    return *path != '\0';

  CXSourceLocation start = clang_getRangeStart (clang_getCursorExtent (self->target));
  return clang_Range_isNull (clang_getCursorExtent (self->target)) == 0
         && !clang_equalLocations (start, clang_getCursorLocation (self->target));
}

static char *
spell_function (const Subject *self, const Term *term)
{
  int n_parameters = clang_Cursor_getNumArguments (self->target);
  g_auto (GStrv) names = g_strsplit (term && term->parameters ? term->parameters : "", ", ", -1);
  gboolean has_names = (int) g_strv_length (names) == n_parameters;

  g_autoptr (GString) list = g_string_new (NULL);
  for (int i = 0; i < n_parameters; i++)
    {
      CXCursor parameter = clang_Cursor_getArgument (self->target, i);
      g_autofree char *name = has_names ? g_strdup (names[i]) : spelling_take (clang_getCursorSpelling (parameter));
      g_autofree char *text = spelling_declare (clang_getCursorType (parameter), name);
      g_string_append_printf (list, "%s%s", i > 0 ? ",\n    " : "", text);
    }
  if (n_parameters > 0 && clang_Cursor_isVariadic (self->target))
    g_string_append (list, ", ...");

  g_autofree char *head = spelling_declare (clang_getCursorResultType (self->target), self->word);
  gboolean fits = strlen (head) + list->len <= MAX_SIGNATURE_LINE;
  if (fits)
    g_string_replace (list, "\n    ", " ", 0);
  return g_strdup_printf ("%s%s (%s%s)", spelling_is_kernel (self->target) ? "kernel " : "", head, fits ? "" : "\n    ",
                          n_parameters > 0 ? list->str : "void");
}

/* A macro from the options is in no file, but it still has tokens. */
static char *
spell_macro (const Subject *self)
{
  CXTranslationUnit parsed = self->unit->parsed;
  GString *text = g_string_new ("#define");
  CXToken *tokens;
  unsigned n_tokens, i, start, end = G_MAXUINT;

  clang_tokenize (parsed, clang_getCursorExtent (self->target), &tokens, &n_tokens);
  for (i = 0; i < n_tokens && text->len < MAX_MACRO_BYTES; i++)
    {
      CXSourceRange extent = clang_getTokenExtent (parsed, tokens[i]);
      g_autofree char *token = spelling_take (clang_getTokenSpelling (parsed, tokens[i]));
      clang_getFileLocation (clang_getRangeStart (extent), NULL, NULL, NULL, &start);
      g_string_append_printf (text, "%s%s", start == end ? "" : " ", token);
      clang_getFileLocation (clang_getRangeEnd (extent), NULL, NULL, NULL, &end);
    }
  clang_disposeTokens (parsed, tokens, n_tokens);
  return g_string_free (g_string_append (text, i < n_tokens ? " …" : ""), FALSE);
}

static char *
spell_target (const Subject *self, const Term *term)
{
  switch (self->target.kind)
    {
    case CXCursor_FunctionDecl:
      return spell_function (self, term);
    case CXCursor_MacroDefinition:
      return spell_macro (self);
    case CXCursor_EnumConstantDecl:
      return g_strdup_printf ("%s = %lld", self->word, clang_getEnumConstantDeclValue (self->target));
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_EnumDecl:
      return spelling_of_type (clang_getCursorType (self->target));
    case CXCursor_TypedefDecl:
      return spelling_print (self->target);
    default:
      return spelling_declare (clang_getCursorType (self->target), self->word);
    }
}

gboolean
serve_hover (Channel *channel, AssistRequest *request, Hover *reply, GError **error)
{
  g_auto (Subject) self = { 0 };
  if (!find_subject (&self, request, error))
    return FALSE;

  gboolean own = is_users (&self);
  const Term *term = own ? NULL : glossary_find (self.word);
  if (!clang_Cursor_isNull (self.target) && self.target.kind != CXCursor_OverloadedDeclRef)
    reply->signature = spell_target (&self, term);
  else if (term)
    {
      /* A call that is not finished, or that no overload matches. */
      const Suggestion *builtin = g_hash_table_lookup (builtins_get (self.unit->request->dialect)->by_name, self.word);
      reply->signature = builtin ? g_strdup (*builtin->detail ? builtin->detail : builtin->name) : NULL;
    }

  if (term && reply->signature)
    reply->explanation = g_strdup (_ (term->explanation));
  else if (own)
    reply->explanation = spelling_take (clang_Cursor_getBriefCommentText (self.target));
  reply->span = self.span;
  reply->layout = layout_describe (clang_getCursorType (self.target));
  return TRUE;
}

gboolean
serve_define (Channel *channel, AssistRequest *request, Definition *reply, GError **error)
{
  g_auto (Subject) self = { 0 };
  if (!find_subject (&self, request, error))
    return FALSE;

  CXSourceLocation location = clang_getNullLocation ();
  if (self.cursor.kind == CXCursor_InclusionDirective && clang_getIncludedFile (self.cursor))
    location = clang_getLocationForOffset (self.unit->parsed, clang_getIncludedFile (self.cursor), 0);
  else if (is_users (&self))
    location = clang_getCursorLocation (self.target);

  *reply = (Definition){ places_get_path (self.unit, location), places_locate (self.unit, location).place };
  return TRUE;
}

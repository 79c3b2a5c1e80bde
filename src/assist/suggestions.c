#include "assist/suggestions.h"

#include "assist/spelling.h"

static void
suggestion_free (gpointer data)
{
  Suggestion *self = data;
  g_free (self->name);
  g_free (self->detail);
  g_free (self);
}

static char *
find_chunk (CXCompletionString string, enum CXCompletionChunkKind kind)
{
  for (unsigned i = 0; i < clang_getNumCompletionChunks (string); i++)
    if (clang_getCompletionChunkKind (string, i) == kind)
      return spelling_take (clang_getCompletionChunkText (string, i));
  return g_strdup ("");
}

static CompletionKind
get_kind (const CXCompletionResult *result, gboolean takes_arguments)
{
  switch (result->CursorKind)
    {
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
      return COMPLETION_VARIABLE;
    case CXCursor_FieldDecl:
      return COMPLETION_MEMBER;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
      return COMPLETION_FUNCTION;
    case CXCursor_MacroDefinition:
      return takes_arguments ? COMPLETION_FUNCTION : COMPLETION_CONSTANT;
    case CXCursor_EnumConstantDecl:
      return COMPLETION_CONSTANT;
    default:
      return clang_isDeclaration (result->CursorKind) ? COMPLETION_TYPE : COMPLETION_KEYWORD;
    }
}

static char *
spell_call (CXCompletionString string)
{
  GString *call = g_string_new (NULL);
  for (unsigned i = 0; i < clang_getNumCompletionChunks (string); i++)
    {
      enum CXCompletionChunkKind kind = clang_getCompletionChunkKind (string, i);
      g_autofree char *text = spelling_take (clang_getCompletionChunkText (string, i));
      g_string_append (call, text);
      if (kind == CXCompletionChunk_ResultType || kind == CXCompletionChunk_TypedText)
        g_string_append_c (call, ' ');
    }
  return g_string_free (call, FALSE);
}

/* Takes @name. */
static Suggestion *
suggestion_new (const CXCompletionResult *result, char *name)
{
  CXCompletionString string = result->CompletionString;
  g_autofree char *parenthesis = find_chunk (string, CXCompletionChunk_LeftParen);
  Suggestion *self = g_new0 (Suggestion, 1);
  self->name = name;
  self->kind = get_kind (result, *parenthesis != '\0');
  self->priority = clang_getCompletionPriority (string);
  self->detail = spelling_tidy (self->kind == COMPLETION_FUNCTION ? spell_call (string)
                                                                  : find_chunk (string, CXCompletionChunk_ResultType));
  return self;
}

static int
compare_suggestions (gconstpointer first, gconstpointer second)
{
  const Suggestion *a = *(Suggestion *const *) first, *b = *(Suggestion *const *) second;
  return a->priority != b->priority ? (int) (a->priority - b->priority) : strcmp (a->name, b->name);
}

GPtrArray *
suggestions_read (const CXCodeCompleteResults *results)
{
  GPtrArray *suggestions = g_ptr_array_new_with_free_func (suggestion_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (unsigned i = 0; results && i < results->NumResults; i++)
    {
      g_autofree char *name = find_chunk (results->Results[i].CompletionString, CXCompletionChunk_TypedText);
      Suggestion *suggestion = g_hash_table_lookup (by_name, name);
      if (suggestion)
        suggestion->is_overloaded = TRUE;
      else if (*name != '\0')
        {
          suggestion = suggestion_new (&results->Results[i], g_steal_pointer (&name));
          g_hash_table_insert (by_name, suggestion->name, suggestion);
          g_ptr_array_add (suggestions, suggestion);
        }
    }

  g_ptr_array_sort (suggestions, compare_suggestions);
  return suggestions;
}

void
suggestion_pack (const Suggestion *self, GString *packed)
{
  g_string_append_c (packed, (char) self->kind);
  g_string_append_len (packed, self->name, (gssize) strlen (self->name) + 1);
  g_string_append_len (packed, self->detail, (gssize) strlen (self->detail) + 1);
}

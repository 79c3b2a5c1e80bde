/* Errors and warnings, with their notes and fixes. */

#include <glib/gi18n.h>

#include "assist/builtins.h"
#include "assist/places.h"
#include "assist/spelling.h"
#include "engine/build-log/diagnostic.h"
#include "engine/experiment/words.h"

#define MAX_PROBLEMS 500
#define MAX_NOTES 6
#define MAX_GUESSES 10

typedef struct
{
  const Unit *unit;
  DiagnoseReply *reply;
  GHashTable *seen;
  guint n_guesses;
} Listing;

static gboolean
is_before (TextPlace a, TextPlace b)
{
  return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* FALSE unless all of @range is in @file. */
static gboolean
locate_range (const Unit *unit, CXSourceRange range, CXFile file, TextSpan *span)
{
  Spot start = places_locate (unit, clang_getRangeStart (range)), end = places_locate (unit, clang_getRangeEnd (range));
  *span = (TextSpan){ start.place, end.place };
  return file && start.file == file && end.file == file && !is_before (end.place, start.place);
}

static TextSpan
get_span (const Unit *unit, CXDiagnostic diagnostic, Spot spot)
{
  TextSpan span = spot_get_token (spot), range;
  for (unsigned i = 0; i < clang_getDiagnosticNumRanges (diagnostic); i++)
    if (locate_range (unit, clang_getDiagnosticRange (diagnostic, i), spot.file, &range)
        && range.start.line == spot.place.line && range.end.line == spot.place.line)
      {
        span.start.column = MIN (span.start.column, range.start.column);
        span.end.column = MAX (span.end.column, range.end.column);
      }
  return span;
}

/* An edit inside a macro's body would be placed on the macro's name. */
static gboolean
is_written_out (const Unit *unit, CXSourceLocation location)
{
  CXFile file;
  unsigned offset;
  clang_getFileLocation (location, &file, NULL, NULL, &offset);
  CXSourceLocation plain = clang_getLocationForOffset (unit->parsed, file, offset);
  if (clang_equalLocations (location, plain))
    return TRUE;

  unsigned macro_offset;
  clang_getExpansionLocation (location, NULL, NULL, NULL, &macro_offset);
  return macro_offset != offset;
}

/* All the edits of a fix, or none. */
static void
add_edits (ProblemInfo *problem, const Unit *unit, CXDiagnostic diagnostic, CXFile file)
{
  for (unsigned i = 0; i < clang_getDiagnosticNumFixIts (diagnostic); i++)
    {
      CXSourceRange range;
      TextEdit *edit = LIST_ADD (problem->edits);
      edit->text = spelling_take (clang_getDiagnosticFixIt (diagnostic, i, &range));
      if (!locate_range (unit, range, file, &edit->span) || !is_written_out (unit, clang_getRangeStart (range)))
        {
          while (problem->edits.len > 0)
            g_free (problem->edits.items[--problem->edits.len].text);
          return;
        }
    }
}

/* Takes @edit's text. Without an @edit, the fix is Clang's own. */
static void
add_problem (Listing *self, Severity severity, CXDiagnostic diagnostic, const char *message, const TextEdit *edit)
{
  CXSourceLocation location = clang_getDiagnosticLocation (diagnostic);
  char *path = places_get_path (self->unit, location);
  Spot spot = *path ? places_locate (self->unit, location) : (Spot){ 0 };
  ProblemInfo *problem = LIST_ADD (self->reply->problems);
  *problem = (ProblemInfo){ severity, path, g_strdup (message), spot.place, get_span (self->unit, diagnostic, spot) };
  if (edit)
    *LIST_ADD (problem->edits) = *edit;
  else
    add_edits (problem, self->unit, diagnostic, spot.file);
}

/* Clang corrects slips only towards names that are declared, and it declares a built-in when it is first used. */
static void
guess_builtin (Listing *self, CXDiagnostic diagnostic, const char *message)
{
  if (!g_str_has_prefix (message, "implicit declaration of function") && !strstr (message, "undeclared"))
    return;

  Spot spot = places_locate (self->unit, clang_getDiagnosticLocation (diagnostic));
  g_autofree char *name = spot.file ? g_strndup (spot.text, word_get_length (spot.text)) : g_strdup ("");
  g_autofree char *quoted = g_strdup_printf ("'%s'", name);
  if (*name == '\0' || !strstr (message, quoted) || self->n_guesses++ >= MAX_GUESSES)
    return;

  const char *after = spot.text + strlen (name);
  gboolean is_call = after[strspn (after, " \t")] == '(';
  const char *nearest = builtins_find_nearest (builtins_get (self->unit->request->dialect), name, is_call);
  if (nearest == NULL)
    return;

  g_autofree char *note = g_strdup_printf (_ ("did you mean '%s'?"), nearest);
  add_problem (self, SEVERITY_NOTE, diagnostic, note, &(TextEdit){ spot_get_token (spot), g_strdup (nearest) });
}

static void
add_with_notes (Listing *self, CXDiagnostic diagnostic)
{
  g_autofree char *message = spelling_take (clang_getDiagnosticSpelling (diagnostic));
  gboolean is_error = clang_getDiagnosticSeverity (diagnostic) >= CXDiagnostic_Error;
  gboolean has_fix = clang_getDiagnosticNumFixIts (diagnostic) > 0;
  add_problem (self, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, diagnostic, message, NULL);

  /* Each overload of a built-in has a note, and many read the same. */
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CXDiagnosticSet notes = clang_getChildDiagnostics (diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet (notes) && g_hash_table_size (seen) < MAX_NOTES; i++)
    {
      g_auto (CXDiagnostic) note = clang_getDiagnosticInSet (notes, i);
      char *text = spelling_take (clang_getDiagnosticSpelling (note));
      has_fix |= clang_getDiagnosticNumFixIts (note) > 0;
      if (g_hash_table_add (seen, text))
        add_problem (self, SEVERITY_NOTE, note, text, NULL);
    }

  if (is_error && !has_fix)
    guess_builtin (self, diagnostic, message);
}

/* A header's problems come up in each source that includes it. */
static gboolean
is_new (Listing *self, CXDiagnostic diagnostic)
{
  CXString text = clang_formatDiagnostic (diagnostic, CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn);
  return g_hash_table_add (self->seen, spelling_take (text));
}

static void
add_unit (Listing *self, const Unit *unit)
{
  self->unit = unit;
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU (unit->parsed);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet (all); i++)
    {
      /* Clang itself limits the errors. */
      g_auto (CXDiagnostic) diagnostic = clang_getDiagnosticInSet (all, i);
      if (clang_getDiagnosticSeverity (diagnostic) >= (i < MAX_PROBLEMS ? CXDiagnostic_Warning : CXDiagnostic_Error)
          && is_new (self, diagnostic))
        add_with_notes (self, diagnostic);
    }
}

gboolean
serve_diagnose (Channel *channel, AssistRequest *request, DiagnoseReply *reply, GError **error)
{
  const GPtrArray *units = units_get_parsed (request, error);
  if (units == NULL)
    return FALSE;

  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Listing self = { .reply = reply, .seen = seen };
  for (guint i = 0; i < units->len; i++)
    add_unit (&self, units->pdata[i]);

  builtins_prepare (request->dialect);
  return TRUE;
}

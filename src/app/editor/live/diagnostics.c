#include "app/editor/live/diagnostics.h"

#include <glib/gi18n.h>

gboolean
diagnostics_build_is_current (const Build *build, const Sources *sources)
{
  if (build == NULL || build->sources->files->len != sources->files->len)
    return FALSE;

  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *built = build->sources->files->pdata[i], *current = sources->files->pdata[i];
      if (!g_str_equal (built->path, current->path) || !g_bytes_equal (built->text, current->text))
        return FALSE;
    }
  return TRUE;
}

static Diagnostic *
add (GPtrArray *diagnostics, Severity severity, const Place *place, const char *message)
{
  SourceFile file = { .path = place->path, .name = place->file };
  Diagnostic *diagnostic = diagnostic_new (severity, place->path ? &file : NULL, place->line, place->column, message);

  g_ptr_array_add (diagnostics, diagnostic);
  return diagnostic;
}

static void
add_copy (GPtrArray *diagnostics, const Diagnostic *original)
{
  Place place = { original->path, original->file, original->line, original->column };
  add (diagnostics, original->severity, &place, original->message)->hint = g_strdup (original->hint);
}

GPtrArray *
diagnostics_from_problems (const GPtrArray *problems)
{
  GPtrArray *diagnostics = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < problems->len; i++)
    {
      const Problem *problem = problems->pdata[i];
      add_copy (diagnostics, problem->diagnostic);
      for (guint j = 0; j < problem->notes->len; j++)
        add_copy (diagnostics, ((Problem *) problem->notes->pdata[j])->diagnostic);
    }
  return diagnostics;
}

const Problem *
diagnostics_find_problem (const GPtrArray *problems, const Diagnostic *diagnostic)
{
  const Problem *best = NULL;
  int best_likeness = 0;

  for (guint i = 0; problems && i < problems->len; i++)
    {
      const Problem *problem = problems->pdata[i];
      const Diagnostic *other = problem->diagnostic;
      if (other->line != diagnostic->line || g_strcmp0 (other->path, diagnostic->path) != 0)
        continue;

      /* Compilers word the same fault differently, and some give no column. */
      int likeness = (other->column == diagnostic->column) + 2 * g_str_equal (other->message, diagnostic->message);
      if (likeness > best_likeness)
        {
          best = problem;
          best_likeness = likeness;
        }
    }
  return best;
}

static char *
describe (const Finding *finding, gboolean advises)
{
  GString *text = g_string_new (finding->message);

  if (finding->count > 1)
    {
      g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT, finding->count);
      g_string_append_c (text, ' ');
      g_string_append_printf (text, ngettext ("It happened %s time.", "It happened %s times.", finding->count), count);
    }
  if (advises && finding->explanation)
    g_string_append_printf (text, "\n%s", finding->explanation);
  if (advises && finding->cure)
    g_string_append_printf (text, "\n%s", finding->cure);
  return g_string_free (text, FALSE);
}

static gboolean
repeats_advice (const Result *check, const Finding *finding)
{
  for (const Finding *earlier = &g_array_index (check->findings, Finding, 0); earlier < finding; earlier++)
    if (earlier->explanation == finding->explanation && earlier->cure == finding->cure)
      return TRUE;
  return FALSE;
}

static void
add_finding (GPtrArray *diagnostics, const Result *check, const Finding *finding, Severity of_other)
{
  const Place *place = &finding->place, *other = &finding->other;
  /* A list gives each advice once, so that more findings are on view. */
  g_autofree char *message = describe (finding, of_other != SEVERITY_NOTE || !repeats_advice (check, finding));

  add (diagnostics, SEVERITY_ERROR, place, message);
  if (other->path == NULL || (other->line == place->line && g_strcmp0 (other->path, place->path) == 0))
    return;

  /* A note stands under its finding; a mark in the text stands alone. */
  const char *note = finding->kind == FINDING_DATA_RACE ? _ ("The other access of this race is here.")
                                                        : _ ("The other work-items were here.");
  add (diagnostics, of_other, other, of_other == SEVERITY_NOTE ? note : message);
}

GPtrArray *
diagnostics_with_findings (const Result *check, Severity of_other, GPtrArray *diagnostics)
{
  if (check == NULL || check->findings->len == 0)
    return g_ptr_array_ref (diagnostics);

  GPtrArray *joined = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < check->findings->len; i++)
    if (g_array_index (check->findings, Finding, i).kind != FINDING_MISMATCH)
      add_finding (joined, check, &g_array_index (check->findings, Finding, i), of_other);
  for (guint i = 0; i < diagnostics->len; i++)
    add_copy (joined, diagnostics->pdata[i]);
  return joined;
}

#include "app/editor/live/diagnostics.h"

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

Diagnostic *
diagnostics_add (GPtrArray *diagnostics, Severity severity, const Place *place, const char *message)
{
  SourceFile file = { .path = place->path, .name = place->file };
  Diagnostic *diagnostic = diagnostic_new (severity, place->path ? &file : NULL, place->line, place->column, message);

  g_ptr_array_add (diagnostics, diagnostic);
  return diagnostic;
}

void
diagnostics_add_copy (GPtrArray *diagnostics, const Diagnostic *original)
{
  Place place = { original->path, original->file, original->line, original->column };
  diagnostics_add (diagnostics, original->severity, &place, original->message)->hint = g_strdup (original->hint);
}

GPtrArray *
diagnostics_from_problems (const GPtrArray *problems)
{
  GPtrArray *diagnostics = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < problems->len; i++)
    {
      const Problem *problem = problems->pdata[i];
      diagnostics_add_copy (diagnostics, problem->diagnostic);
      for (guint j = 0; j < problem->notes->len; j++)
        diagnostics_add_copy (diagnostics, ((Problem *) problem->notes->pdata[j])->diagnostic);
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

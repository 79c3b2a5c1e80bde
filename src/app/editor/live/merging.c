#include "app/editor/live/merging.h"

gboolean
merging_is_judged (const Build *build, const Sources *sources)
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

static void
add_copy (GPtrArray *diagnostics, const Problem *problem)
{
  const Diagnostic *original = problem->diagnostic;
  SourceFile file = { .path = original->path, .name = original->file };
  Diagnostic *copy = diagnostic_new (original->severity, original->path ? &file : NULL, original->line,
                                     original->column, original->message);
  copy->hint = g_strdup (original->hint);
  g_ptr_array_add (diagnostics, copy);
}

GPtrArray *
merging_flatten (const GPtrArray *problems)
{
  GPtrArray *diagnostics = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < problems->len; i++)
    {
      const Problem *problem = problems->pdata[i];
      add_copy (diagnostics, problem);
      for (guint j = 0; j < problem->notes->len; j++)
        add_copy (diagnostics, problem->notes->pdata[j]);
    }
  return diagnostics;
}

const Problem *
merging_find_problem (const GPtrArray *problems, const Diagnostic *diagnostic)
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

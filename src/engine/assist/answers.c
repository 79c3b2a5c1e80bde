#include "engine/assist/answers.h"

#include "engine/explain/requirements.h"

static void
text_edit_clear (TextEdit *self)
{
  g_free (self->text);
}

static int
compare_last_first (gconstpointer first, gconstpointer second)
{
  const TextPlace *a = &((const TextEdit *) first)->span.start, *b = &((const TextEdit *) second)->span.start;
  return a->line != b->line ? (int) (b->line - a->line) : (int) (b->column - a->column);
}

static void
problem_free (gpointer data)
{
  Problem *self = data;
  diagnostic_free (self->diagnostic);
  g_array_unref (self->edits);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static Problem *
problem_new (const Sources *sources, const ProblemInfo *info)
{
  Problem *self = g_new0 (Problem, 1);
  const char *path = info->path;

  /* A header that a macro names is not among the sources. */
  g_autofree char *name = g_filename_display_basename (path);
  const SourceFile other = { (char *) path, name }, *file = *path ? &other : NULL;
  for (guint i = 0; i < sources->files->len; i++)
    if (g_str_equal (((SourceFile *) sources->files->pdata[i])->path, path))
      file = sources->files->pdata[i];

  self->diagnostic = diagnostic_new (info->severity, file, info->place.line, info->place.column, info->message);
  self->span = info->span;
  self->notes = g_ptr_array_new_with_free_func (problem_free);
  self->edits = g_array_new (FALSE, FALSE, sizeof (TextEdit));
  g_array_set_clear_func (self->edits, (GDestroyNotify) text_edit_clear);
  for (guint i = 0; i < info->edits.len; i++)
    g_array_prepend_vals (self->edits, &(TextEdit){ info->edits.items[i].span, g_strdup (info->edits.items[i].text) },
                          1);
  g_array_sort (self->edits, compare_last_first);
  return self;
}

GPtrArray *
problems_new (const Sources *sources, const Device *device, const DiagnoseReply *reply)
{
  GPtrArray *problems = g_ptr_array_new_with_free_func (problem_free);
  Problem *parent = NULL;

  for (guint i = 0; i < reply->problems.len; i++)
    {
      Problem *problem = problem_new (sources, &reply->problems.items[i]);
      requirements_explain (problem->diagnostic, sources, device);
      if (parent && problem->diagnostic->severity == SEVERITY_NOTE)
        g_ptr_array_add (parent->notes, problem);
      else
        g_ptr_array_add (problems, parent = problem);
    }
  return problems;
}

Completions *
completions_new (CompleteReply *reply)
{
  Completions *self = g_new (Completions, 1);
  self->reply = message_ref (reply);
  self->items = g_array_new (FALSE, FALSE, sizeof (Completion));

  gsize size;
  const char *packed = g_bytes_get_data (reply->items, &size);
  for (gsize at = 0; at < size;)
    {
      Completion item = { .kind = packed[at], .name = packed + at + 1 };
      item.detail = item.name + strlen (item.name) + 1;
      at = item.detail + strlen (item.detail) + 1 - packed;
      g_array_append_val (self->items, item);
    }
  return self;
}

void
completions_free (Completions *self)
{
  g_array_unref (self->items);
  message_unref (self->reply);
  g_free (self);
}

static void
resolve_type (ResolvedParameter *self)
{
  g_autofree char *name = self->type_name;
  self->type_name = g_strconcat (name, self->is_pointer ? "*" : "", NULL);
  if (self->obstacle == NULL && self->object == OBJECT_NONE)
    self->type = self->components.len > 0
                     ? element_type_get_struct (name, self->size, self->components.items, self->components.len)
                     : element_type_from_name (name);
}

void
signatures_resolve_types (SignatureList *signatures)
{
  for (guint i = 0; i < signatures->kernels.len; i++)
    for (guint j = 0; j < signatures->kernels.items[i].parameters.len; j++)
      resolve_type (&signatures->kernels.items[i].parameters.items[j]);
}

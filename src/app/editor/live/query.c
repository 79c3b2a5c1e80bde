#include "app/editor/live/query.h"

#include "app/editor/document.h"
#include "base/tasks.h"
#include "engine/run/macro-probe.h"

typedef struct
{
  QueryKind kind;
  Assistant *assistant;
  Request *request;
  Device *device;
  char *path;
  TextPlace place;
} Query;

static void
query_free (gpointer data)
{
  Query *self = data;
  g_object_unref (self->assistant);
  request_free (self->request);
  g_clear_pointer (&self->device, device_unref);
  g_free (self->path);
  g_free (self);
}

static gboolean
is_file_at (gconstpointer file, gconstpointer path)
{
  return g_str_equal (((const SourceFile *) file)->path, path);
}

static Sources *
collect_sources (const Query *self)
{
  g_autoptr (Sources) sources =
      sources_collect (self->request->experiment, self->request->context->unsaved, TRUE, NULL);
  if (self->path == NULL
      || (sources && g_ptr_array_find_with_equal_func (sources->files, self->path, is_file_at, NULL)))
    return g_steal_pointer (&sources);

  g_autoptr (Experiment) alone = experiment_new (self->path);
  return sources_collect (alone, self->request->context->unsaved, TRUE, NULL);
}

static void
give (GTask *task, gpointer answer, gpointer free_answer)
{
  g_task_return_pointer (task, answer, answer ? (GDestroyNotify) free_answer : NULL);
}

static void
answer_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Query *self = data;
  g_autoptr (Sources) sources = g_cancellable_is_cancelled (cancellable) ? NULL : collect_sources (self);

  /* Completion cannot wait for the driver, and does with what is known. */
  if (sources && self->device && self->kind != QUERY_SOURCES && self->kind != QUERY_COMPLETION)
    macro_probe_ask_tested (self->device, sources, cancellable);

  if (sources == NULL || self->kind == QUERY_SOURCES || self->kind == QUERY_MACROS)
    give (task, g_steal_pointer (&sources), sources_unref);
  else if (self->kind == QUERY_COMPLETION)
    give (task, assistant_complete (self->assistant, sources, self->device, self->path, self->place, cancellable, NULL),
          completions_free);
  else if (self->kind == QUERY_HOVER)
    give (task, assistant_hover (self->assistant, sources, self->device, self->path, self->place, cancellable, NULL),
          message_unref);
  else
    give (task, assistant_define (self->assistant, sources, self->device, self->path, self->place, cancellable, NULL),
          message_unref);
}

void
query_async (QueryKind kind, Assistant *assistant, Request *request, Device *device, const GtkTextIter *place,
             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  Query *self = g_new0 (Query, 1);
  self->kind = kind;
  self->assistant = g_object_ref (assistant);
  self->request = request;
  self->device = device ? device_ref (device) : NULL;
  if (place)
    {
      self->path = g_strdup (STUDIO_DOCUMENT (gtk_text_iter_get_buffer (place))->path);
      self->place = (TextPlace){ gtk_text_iter_get_line (place) + 1, gtk_text_iter_get_line_offset (place) + 1 };
    }

  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_task_data (task, self, query_free);
  task_run_in_thread (task, answer_in_thread);
}

gpointer
query_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

#include "app/compare/keep-result.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"
#include "base/fault.h"
#include "base/tasks.h"
#include "engine/testing/keep.h"

typedef struct
{
  StudioProject *project;
  Experiment *experiment; /* a copy for the thread */
  Result *result;
  GPtrArray *names, *specs;
  GtkWidget *window;
  Result *planned; /* as things stand, to tell whether the result is stale */
} Keeping;

static void
keeping_free (Keeping *self)
{
  g_object_unref (self->project);
  experiment_free (self->experiment);
  result_unref (self->result);
  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->specs);
  g_clear_object (&self->window);
  g_clear_pointer (&self->planned, result_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Keeping, keeping_free)

static void
report (GtkWidget *window, const GError *error)
{
  dialog_show_error (window, _ ("Could Not Keep the Result"), error);
}

static void
write_files (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Keeping *self = data;
  GError *error = NULL;

  keep_check_current (self->result, self->planned, &error);
  for (guint i = 0; error == NULL && i < self->names->len; i++)
    g_ptr_array_add (self->specs, keep_write (self->experiment, self->result, self->names->pdata[i], &error));
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_written (GObject *window, GAsyncResult *task, gpointer data)
{
  g_autoptr (Keeping) self = data;
  g_autoptr (Experiment) edited = experiment_copy (self->project->doc->experiment);
  g_autoptr (GError) error = NULL;
  gboolean ok = g_task_propagate_boolean (G_TASK (task), &error);

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_realized (GTK_WIDGET (window)))
    return;
  for (guint i = 0; ok && i < self->names->len; i++)
    ok = keep_record (edited, self->result, self->names->pdata[i], self->specs->pdata[i], &error);
  if (!ok)
    {
      report (GTK_WIDGET (window), error);
      return;
    }
  studio_experiment_doc_replace (self->project->doc, g_steal_pointer (&edited), NULL, NULL);
  studio_auto_run_run_now (self->project->auto_run);
}

static void
on_planned (GObject *project, GAsyncResult *result, gpointer data)
{
  g_autoptr (Keeping) self = data;
  g_autoptr (GError) error = NULL;

  self->planned = studio_job_perform_finish (result);
  if (!gtk_widget_get_realized (self->window)
      || g_error_matches (self->planned->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (studio_results_get_current (self->project->results, self->project->doc->experiment) != self->result)
    {
      refuse (&error, _ ("The experiment has changed since this result. Run again, and keep the new one."));
      report (self->window, error);
      return;
    }

  g_autoptr (GTask) task = g_task_new (self->window, NULL, on_written, self);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_steal_pointer (&self), NULL);
  task_run_in_thread (task, write_files);
}

static void
start_writing (GtkWidget *window, Keeping *self)
{
  Request *request = studio_job_make_request (self->project->job, GOAL_PLAN);

  /* The expectations are about to be replaced, and a reference among them would be run. */
  for (guint i = 0; i < self->names->len; i++)
    experiment_remove (request->experiment, buffer_field (self->names->pdata[i], BUFFER_EXPECT));
  request_set_device (request, self->result->device);
  self->window = g_object_ref (window);
  studio_job_perform_async (self->project->job, request, on_planned, self);
}

static void
on_answered (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (Keeping) self = data;

  if (dialog_ask_finish (result) == ANSWER_DESTROY)
    start_writing (GTK_WIDGET (window), g_steal_pointer (&self));
}

gboolean
keep_result_is_possible (StudioProject *project)
{
  const Result *result = project ? studio_results_get_current (project->results, project->doc->experiment) : NULL;
  return result && result->bounds != BOUNDS_UNKNOWN && keep_is_possible (result);
}

void
keep_result_start (GtkWidget *window, StudioProject *project)
{
  g_autoptr (Keeping) self = g_new (Keeping, 1);
  g_autoptr (GError) error = NULL;
  gboolean replaces = FALSE;

  *self = (Keeping){ g_object_ref (project), experiment_copy (project->doc->experiment),
                     result_ref (project->results->last), g_ptr_array_new (), g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < self->result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (self->result->buffers, ResultBuffer, i);
      const char *stated = experiment_get (self->experiment, buffer_field (buffer->name, BUFFER_EXPECT));

      if (buffer->changed || buffer->expected || stated)
        g_ptr_array_add (self->names, buffer->name);
      replaces |= buffer->expected || stated;
    }

  if (self->names->len == 0)
    {
      refuse (&error, _ ("The run changed no buffer. Check the arguments and the range."));
      report (window, error);
    }
  else if (replaces)
    dialog_ask_async (window, _ ("Replace the Expected Values?"),
                      _ ("This result takes their place, and a result that was kept before is overwritten."),
                      _ ("_Replace"), NULL, on_answered, g_steal_pointer (&self));
  else
    start_writing (window, g_steal_pointer (&self));
}

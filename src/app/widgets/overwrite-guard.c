#include "app/widgets/overwrite-guard.h"

#include <glib/gi18n.h>

#include "app/project/project.h"
#include "base/tasks.h"
#include "engine/experiment/file-use.h"

typedef struct
{
  GFile *file;
  Experiment *experiment; /* a copy for the thread */
  Result *result;         /* or NULL */
} Check;

static void
check_free (gpointer data)
{
  Check *self = data;
  g_object_unref (self->file);
  experiment_free (self->experiment);
  g_clear_pointer (&self->result, result_unref);
  g_free (self);
}

/* The project of @widget's window, or else of the nearest window that it was opened from. */
static StudioProject *
dup_project (GtkWidget *widget)
{
  StudioProject *project = NULL;

  for (GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget)); window && project == NULL;
       window = gtk_window_get_transient_for (window))
    if (g_object_class_find_property (G_OBJECT_GET_CLASS (window), "project"))
      g_object_get (window, "project", &project, NULL);
  return project;
}

static void
find_use (GTask *task, gpointer widget, gpointer data, GCancellable *cancellable)
{
  const Check *self = data;
  g_task_return_int (task, file_use_find (self->experiment, self->result ? self->result->watched : NULL,
                                          g_file_peek_path (self->file)));
}

static void
conclude (GTask *task, gboolean may_write)
{
  const Check *self = g_task_get_task_data (task);
  g_task_return_pointer (task, may_write ? g_object_ref (self->file) : NULL, g_object_unref);
}

static void
on_answered (GObject *widget, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  conclude (task, dialog_ask_finish (result) == ANSWER_DESTROY);
}

static void
on_found (GObject *widget, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (GError) error = NULL;
  const Check *self = g_task_get_task_data (task);
  FileUse use = g_task_propagate_int (G_TASK (result), NULL);
  g_autofree char *name = g_file_get_basename (self->file);

  if (file_use_check (use, name, FALSE, _ ("Later runs would read what is saved now."), &error)
      || !gtk_widget_get_realized (GTK_WIDGET (widget)))
    conclude (task, error == NULL);
  else if (use == FILE_INPUT)
    dialog_ask_async (GTK_WIDGET (widget), _ ("Overwrite an Input?"), error->message, _ ("_Overwrite"), NULL,
                      on_answered, g_object_ref (task));
  else
    {
      dialog_show_error (GTK_WIDGET (widget), _ ("Could Not Save the File"), error);
      conclude (task, FALSE);
    }
  g_application_release (g_application_get_default ());
}

static void
on_chosen (GObject *widget, GAsyncResult *chosen, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (GFile) file = dialog_choose_file_finish (chosen);
  g_autoptr (StudioProject) project = dup_project (GTK_WIDGET (widget));
  if (project == NULL || file == NULL || g_file_peek_path (file) == NULL)
    {
      g_task_return_pointer (task, file ? g_object_ref (file) : NULL, g_object_unref);
      return;
    }

  Result *result = project->results->good ?: project->results->last;
  Check *self = g_new (Check, 1);
  *self =
      (Check){ g_object_ref (file), experiment_copy (project->doc->experiment), result ? result_ref (result) : NULL };
  g_task_set_task_data (task, self, check_free);

  g_autoptr (GTask) finding = g_task_new (widget, NULL, on_found, g_steal_pointer (&task));
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (finding, self, NULL);
  task_run_in_thread (finding, find_use);
}

void
overwrite_guard_choose_async (GtkWidget *widget, ChooseKind kind, GFile *suggestion, GAsyncReadyCallback callback,
                              gpointer data)
{
  dialog_choose_file_async (widget, kind, suggestion, on_chosen, g_task_new (widget, NULL, callback, data));
}

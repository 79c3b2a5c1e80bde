#include "app/editor/saving.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"

/* Each step takes the task, whose source is the parent and whose data is a Saving. */

typedef struct
{
  StudioDocument *document;
  GFile *file; /* where it is being written */
  gboolean overwrite;
} Saving;

static void write_file (GTask *task);

static void
saving_free (gpointer data)
{
  Saving *self = data;
  g_object_unref (self->document);
  g_object_unref (self->file);
  g_free (self);
}

static GTask *
task_new (GtkWidget *parent, StudioDocument *document, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (parent, NULL, callback, data);
  Saving self = { g_object_ref (document), g_file_new_for_path (document->path) };
  g_task_set_task_data (task, g_memdup2 (&self, sizeof self), saving_free);
  return task;
}

static void
end (GTask *task, gboolean done)
{
  g_task_return_boolean (task, done);
  g_object_unref (task);
}

static void
fail (GTask *task, const char *heading, const GError *error)
{
  if (gtk_widget_get_root (g_task_get_source_object (task)))
    dialog_show_error (g_task_get_source_object (task), heading, error);
  end (task, FALSE);
}

static void
on_overwrite_answered (GObject *parent, GAsyncResult *result, gpointer task)
{
  Saving *self = g_task_get_task_data (task);

  self->overwrite = dialog_ask_finish (result) == ANSWER_DESTROY;
  if (self->overwrite)
    write_file (task);
  else
    end (task, FALSE);
}

static void
on_encoding_answered (GObject *parent, GAsyncResult *result, gpointer task)
{
  Saving *self = g_task_get_task_data (task);

  if (dialog_ask_finish (result) != ANSWER_DESTROY)
    {
      end (task, FALSE);
      return;
    }
  studio_disk_file_use_utf8 (self->document->file);
  write_file (task);
}

static void
on_experiment_written (GObject *doc, GAsyncResult *result, gpointer task)
{
  g_autoptr (GError) error = NULL;
  if (studio_experiment_doc_save_finish (result, &error))
    end (task, TRUE);
  else
    fail (task, _ ("Could Not Save the Experiment"), error);
}

static void
on_written (GObject *object, GAsyncResult *result, gpointer task)
{
  StudioDocument *document = STUDIO_DOCUMENT (object);
  StudioProject *project = document->project;
  GtkWidget *parent = g_task_get_source_object (task);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = studio_document_get_name (document);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Save “%s”"), name);
  gboolean saved = studio_document_save_finish (document, result, &error);

  if (saved && project)
    studio_experiment_doc_save_async (project->doc, document->path, on_experiment_written, task);
  else if (saved || gtk_widget_get_root (parent) == NULL)
    end (task, saved);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    {
      g_autofree char *body = g_strdup_printf (_ ("Another program has changed “%s” since it was opened."), name);
      dialog_ask_async (parent, _ ("Overwrite the File?"), body, _ ("_Overwrite"), NULL, on_overwrite_answered, task);
    }
  else if (error->domain == G_CONVERT_ERROR)
    dialog_ask_async (parent, heading, error->message, _ ("Save as _UTF-8"), NULL, on_encoding_answered, task);
  else
    fail (task, heading, error);
}

static void
write_file (GTask *task)
{
  Saving *self = g_task_get_task_data (task);
  studio_document_save_async (self->document, self->file, self->overwrite, on_written, task);
}

static void
on_name_chosen (GObject *parent, GAsyncResult *result, gpointer task)
{
  Saving *self = g_task_get_task_data (task);
  g_autoptr (GFile) file = dialog_choose_file_finish (result);

  if (file == NULL)
    {
      end (task, FALSE);
      return;
    }
  g_set_object (&self->file, file);
  self->overwrite = TRUE;
  write_file (task);
}

static void
save (GTask *task, gboolean rename)
{
  Saving *self = g_task_get_task_data (task);
  if (rename || self->document->is_draft)
    dialog_choose_file_async (g_task_get_source_object (task), CHOOSE_DOCUMENT, self->file, on_name_chosen, task);
  else
    write_file (task);
}

void
saving_save_async (GtkWidget *parent, StudioDocument *document, gboolean rename, GAsyncReadyCallback callback,
                   gpointer data)
{
  save (task_new (parent, document, callback, data), rename);
}

static void
on_close_answered (GObject *parent, GAsyncResult *result, gpointer task)
{
  Answer answer = dialog_ask_finish (result);
  if (answer == ANSWER_KEEP)
    save (task, FALSE);
  else
    end (task, answer == ANSWER_DESTROY);
}

void
saving_confirm_close_async (GtkWidget *parent, StudioDocument *document, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = task_new (parent, document, callback, data);
  if (!studio_document_is_modified (document))
    {
      end (task, TRUE);
      return;
    }

  g_autofree char *name = studio_document_get_name (document);
  StudioProject *project = document->project;
  g_autofree char *body =
      project && studio_experiment_doc_is_modified (project->doc) && !studio_document_is_text_modified (document)
          ? g_strdup_printf (_ ("The run fields of “%s” have changes that will be lost unless they are saved."), name)
          : g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), name);
  dialog_ask_async (parent, _ ("Save Changes?"), body, _ ("_Discard"), _ ("_Save"), on_close_answered, task);
}

gboolean
saving_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

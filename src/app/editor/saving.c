#include "app/editor/saving.h"

#include <glib/gi18n.h>

#include "app/common/dialogs.h"

/* Each step takes the task, whose source is the parent and whose data is the document. */

static void write_file (GTask *task, GFile *file, gboolean overwrite);

static GTask *
task_new (GtkWidget *parent, StudioDocument *document, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (parent, NULL, callback, data);
  g_task_set_task_data (task, g_object_ref (document), g_object_unref);
  return task;
}

static void
end (GTask *task, gboolean done)
{
  g_task_return_boolean (task, done);
  g_object_unref (task);
}

static GFile *
get_own_file (GTask *task)
{
  return g_file_new_for_path (studio_document_get_path (g_task_get_task_data (task)));
}

static void
on_overwrite_answered (GObject *parent, GAsyncResult *result, gpointer task)
{
  g_autoptr (GFile) file = get_own_file (task);
  if (dialog_ask_finish (result) == ANSWER_DESTROY)
    write_file (task, file, TRUE);
  else
    end (task, FALSE);
}

static void
on_written (GObject *document, GAsyncResult *result, gpointer task)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = studio_document_get_name (STUDIO_DOCUMENT (document));
  GtkWidget *parent = g_task_get_source_object (task);

  if (studio_document_save_finish (STUDIO_DOCUMENT (document), result, &error))
    end (task, TRUE);
  else if (gtk_widget_get_root (parent) == NULL)
    end (task, FALSE);
  else if (g_error_matches (error, GTK_SOURCE_FILE_SAVER_ERROR, GTK_SOURCE_FILE_SAVER_ERROR_EXTERNALLY_MODIFIED))
    {
      g_autofree char *body = g_strdup_printf (_("Another program has changed “%s” since it was opened."), name);
      dialog_ask_async (parent, _("Overwrite the File?"), body, _("_Overwrite"), NULL, on_overwrite_answered, task);
    }
  else
    {
      g_autofree char *heading = g_strdup_printf (_("Could Not Save “%s”"), name);
      dialog_show_error (parent, heading, error);
      end (task, FALSE);
    }
}

static void
write_file (GTask *task, GFile *file, gboolean overwrite)
{
  studio_document_save_async (g_task_get_task_data (task), file, overwrite, on_written, task);
}

static void
on_name_chosen (GObject *parent, GAsyncResult *result, gpointer task)
{
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  if (file)
    write_file (task, file, TRUE);
  else
    end (task, FALSE);
}

static void
save (GTask *task, gboolean rename)
{
  g_autoptr (GFile) file = get_own_file (task);
  if (rename || studio_document_is_draft (g_task_get_task_data (task)))
    dialog_choose_file_async (g_task_get_source_object (task), file, on_name_chosen, task);
  else
    write_file (task, file, FALSE);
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
  g_autofree char *body = g_strdup_printf (_("“%s” has changes that will be lost unless they are saved."), name);
  dialog_ask_async (parent, _("Save Changes?"), body, _("_Discard"), _("_Save"), on_close_answered, task);
}

gboolean
saving_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

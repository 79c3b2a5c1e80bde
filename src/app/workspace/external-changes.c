#include "app/workspace/external-changes.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"

/* Freed with its file, which may outlive the workspace and the document. */
typedef struct
{
  StudioWorkspace *workspace; /* weak */
  StudioDocument *document;   /* weak */
  StudioDiskFile *file;
  gboolean asking;
} Watcher;

static void
watcher_free (gpointer data, GClosure *closure)
{
  Watcher *self = data;
  g_clear_weak_pointer (&self->workspace);
  g_clear_weak_pointer (&self->document);
  g_free (self);
}

/* The project whose experiment the file holds, or NULL. */
static StudioProject *
get_project (Watcher *self)
{
  StudioProject *project = self->document->project;
  return project && project->doc->file == self->file ? project : NULL;
}

/* NULL once the file is no longer open. */
static GtkWidget *
get_parent (Watcher *self)
{
  StudioEditor *editor = self->workspace && self->document ? self->workspace->editor : NULL;
  g_autoptr (GPtrArray) documents = editor ? studio_editor_list_documents (editor) : NULL;
  gboolean is_open = documents && g_ptr_array_find (documents, self->document, NULL)
                     && (get_project (self) || self->document->file == self->file);
  return is_open ? GTK_WIDGET (editor) : NULL;
}

static char *
get_name (Watcher *self)
{
  return g_filename_display_basename (self->file->path);
}

static void
report (Watcher *self, const GError *error)
{
  g_autofree char *name = get_name (self);
  gboolean is_gone = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_autofree char *heading =
      is_gone ? g_strdup_printf (_ ("“%s” Was Deleted"), name) : g_strdup_printf (_ ("Could Not Reload “%s”"), name);
  g_autoptr (GError) advice = g_error_new_literal (
      error->domain, error->code, is_gone ? _ ("What it held is still here. Save to write it again.") : error->message);
  dialog_show_error (get_parent (self), heading, advice);
}

static void
reload (Watcher *self)
{
  StudioProject *project = get_project (self);
  if (project == NULL)
    {
      studio_document_reload (self->document);
      return;
    }

  Experiment *experiment = studio_experiment_doc_read_external (project->doc, self->document->path, NULL);
  if (experiment)
    studio_workspace_set_experiment (self->workspace, self->document, experiment, NULL);
}

static void
on_answered (GObject *parent, GAsyncResult *result, gpointer data)
{
  Watcher *self = data;
  g_autoptr (StudioDiskFile) file = self->file;

  self->asking = FALSE;
  if (dialog_ask_finish (result) == ANSWER_DESTROY && get_parent (self) && file->external)
    reload (self);
}

static void
reload_or_ask (Watcher *self, gboolean has_changes)
{
  if (!has_changes)
    reload (self);
  else if (!self->asking)
    {
      g_autofree char *name = get_name (self);
      g_autofree char *body = g_strdup_printf (
          _ ("Another program has changed “%s”. Reloading replaces your unsaved changes; Cancel keeps them."), name);
      self->asking = TRUE;
      g_object_ref (self->file);
      dialog_ask_async (get_parent (self), _ ("Reload the File?"), body, _ ("_Reload"), NULL, on_answered, self);
    }
}

static void
on_experiment_changed (Watcher *self, StudioProject *project)
{
  g_autofree char *file_name = studio_experiment_doc_dup_file_name (project->doc);
  g_autoptr (GError) error = NULL;
  g_autoptr (Experiment) experiment = studio_experiment_doc_read_external (project->doc, self->document->path, &error);

  /* A file that was never in use, such as another source file's experiment, is none of the user's concern here. */
  if (error && file_name)
    report (self, error);
  else if (experiment)
    reload_or_ask (self, project->doc->has_edits);
}

static void
on_changed (StudioDiskFile *file, Watcher *self)
{
  if (get_parent (self) == NULL)
    return;

  if (get_project (self))
    on_experiment_changed (self, get_project (self));
  else if (file->read_error)
    report (self, file->read_error);
  else if (file->external)
    reload_or_ask (self, studio_document_is_text_modified (self->document));
}

void
external_changes_watch (StudioWorkspace *workspace, StudioDocument *document, StudioDiskFile *file)
{
  if (g_signal_handler_find (file, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_changed, NULL))
    return;

  Watcher *self = g_new0 (Watcher, 1);
  g_set_weak_pointer (&self->workspace, workspace);
  g_set_weak_pointer (&self->document, document);
  self->file = file;
  g_signal_connect_data (file, "changed", G_CALLBACK (on_changed), self, watcher_free, 0);
}

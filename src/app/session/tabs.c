#include "app/session/tabs.h"

#include "app/workspace/opening.h"

static void
capture_project (Tab *tab, StudioProject *project, gboolean with_changes)
{
  const Experiment *experiment = project->doc->experiment;
  g_autofree char *file_name = studio_experiment_doc_dup_file_name (project->doc);

  tab->has_experiment = TRUE;
  if (file_name)
    tab->experiment_path = g_strdup (experiment_get_path (experiment));
  if (file_name || (tab->is_draft && experiment_get_path (experiment)))
    tab->saved_experiment = g_bytes_ref (project->doc->saved_text);
  if (with_changes && project->doc->has_edits)
    tab->edited_experiment = studio_experiment_doc_dup_text (project->doc);
}

static Tab *
capture (StudioDocument *document, gboolean with_changes)
{
  Tab *tab = g_new0 (Tab, 1);

  tab->path = g_strdup (document->path);
  tab->is_draft = document->is_draft;
  tab->line = studio_document_locate_cursor (document, &tab->column);
  if (tab->is_draft || (with_changes && studio_document_is_modified (document) && !document->is_placeholder))
    {
      g_autoptr (GBytes) text = studio_document_get_bytes (document);
      tab->text = studio_disk_file_describe (document->file, text);
      tab->is_modified = studio_document_is_text_modified (document);
    }
  if (document->project)
    capture_project (tab, document->project, with_changes);
  return tab;
}

GPtrArray *
tabs_capture (StudioWorkspace *workspace, gboolean with_changes)
{
  StudioEditor *editor = workspace->editor;
  g_autoptr (GPtrArray) documents = studio_editor_list_documents (editor);
  GPtrArray *tabs = tabs_new ();

  for (guint i = 0; i < documents->len; i++)
    {
      StudioDocument *document = documents->pdata[i];
      if (!with_changes && document->is_draft && studio_document_is_modified (document))
        continue;
      Tab *tab = capture (document, with_changes);
      tab->is_current = document == studio_editor_get_document (editor);
      g_ptr_array_add (tabs, tab);
    }
  return tabs;
}

typedef struct
{
  GPtrArray *tabs;
  guint position;
  StudioDocument *current;
} Restoring;

static void
restoring_free (gpointer data)
{
  Restoring *self = data;
  g_ptr_array_unref (self->tabs);
  g_clear_object (&self->current);
  g_free (self);
}

static Experiment *
parse (const Tab *tab, GBytes *text)
{
  g_autofree char *sibling = experiment_get_sibling_path (tab->path);
  return text ? experiment_parse (text, tab->experiment_path ? tab->experiment_path : sibling, NULL) : NULL;
}

/* The experiment is as it was stored; its project then notices what has become of its file. */
static void
show (StudioWorkspace *workspace, const Tab *tab, StudioDocument *document)
{
  studio_workspace_add (workspace, document, NULL);
  if (tab->has_experiment)
    {
      Experiment *saved = parse (tab, tab->saved_experiment);
      studio_workspace_set_experiment (workspace, document, saved ? saved : experiment_new (tab->path),
                                       parse (tab, tab->edited_experiment));
    }
  studio_editor_show_place (workspace->editor, document, tab->line, tab->column);
}

static void restore_next (GTask *task);

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer task)
{
  Restoring *self = g_task_get_task_data (task);
  StudioWorkspace *workspace = g_task_get_source_object (task);
  StudioEditor *editor = workspace->editor;
  const Tab *tab = self->tabs->pdata[self->position++];
  g_autoptr (GError) error = NULL;
  g_autoptr (StudioDocument) document = studio_document_load_finish (result, &error);

  if (editor && document)
    {
      show (workspace, tab, document);
      if (tab->is_current)
        g_set_object (&self->current, document);
    }
  else if (editor && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    opening_report (workspace, tab->path, error);
  restore_next (task);
}

/* Takes @task. */
static void
restore_next (GTask *task)
{
  Restoring *self = g_task_get_task_data (task);
  StudioEditor *editor = STUDIO_WORKSPACE (g_task_get_source_object (task))->editor;

  if (editor == NULL || self->position == self->tabs->len)
    {
      if (editor && self->current)
        studio_editor_show (editor, self->current);
      g_task_return_boolean (task, TRUE);
      g_object_unref (task);
      return;
    }

  const Tab *tab = self->tabs->pdata[self->position];
  g_autoptr (GFile) file = g_file_new_for_path (tab->path);
  if (tab->text)
    studio_document_restore_async (tab->path, tab->text, tab->is_draft, tab->is_modified, on_loaded, task);
  else
    studio_document_load_async (file, on_loaded, task);
}

void
tabs_restore_async (StudioWorkspace *workspace, GPtrArray *tabs, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (workspace, NULL, callback, data);
  Restoring *self = g_new0 (Restoring, 1);

  self->tabs = g_ptr_array_ref (tabs);
  g_task_set_task_data (task, self, restoring_free);
  restore_next (task);
}

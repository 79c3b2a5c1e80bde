#include "app/workspace/opening.h"

#include <glib/gi18n.h>

#include "app/examples/examples.h"
#include "app/widgets/dialogs.h"
#include "base/tasks.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/pipeline.h"
#include "engine/experiment/slider.h"

typedef struct
{
  StudioWorkspace *workspace;
  char *path;    /* what was asked for; then its source file */
  char *example; /* or NULL */
  char *picture; /* the path of the template's input, or NULL */
  guint line, column;

  Experiment *experiment; /* NULL for a header */
  GBytes *example_text;
  GError *sibling_error; /* why the experiment beside the source file could not be used */
  GList *later;          /* of the GFiles to open after it */
} Opening;

static void open_in_turn (StudioWorkspace *workspace, GList *files);

static Opening *
opening_new (StudioWorkspace *workspace, const char *path)
{
  Opening *self = g_new0 (Opening, 1);
  self->workspace = g_object_ref (workspace);
  self->path = g_strdup (path);
  return self;
}

static void
opening_free (Opening *self)
{
  open_in_turn (self->workspace, self->later);
  g_object_unref (self->workspace);
  g_free (self->path);
  g_free (self->example);
  g_free (self->picture);
  g_clear_pointer (&self->experiment, experiment_free);
  g_clear_pointer (&self->example_text, g_bytes_unref);
  g_clear_error (&self->sibling_error);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Opening, opening_free)

void
opening_report (StudioWorkspace *workspace, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), name);
  StudioEditor *editor = workspace->editor;
  if (editor)
    dialog_show_error (GTK_WIDGET (editor), heading, error);
}

static gboolean
has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');
  return dot && g_ascii_strcasecmp (dot, extension) == 0;
}

/* A place for a draft in the working folder, under a name that no open document has. */
static char *
make_draft_path (StudioWorkspace *workspace, const char *stem)
{
  g_autoptr (GPtrArray) documents = studio_editor_list_documents (workspace->editor);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < documents->len; i++)
    g_hash_table_add (taken, studio_document_get_name (documents->pdata[i]));

  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number == 1 ? g_strconcat (stem, ".cl", NULL) : g_strdup_printf ("%s-%u.cl", stem, number);
      if (!g_hash_table_contains (taken, name))
        return g_canonicalize_filename (name, NULL);
    }
}

static void
show (Opening *self, StudioDocument *document)
{
  studio_workspace_add (self->workspace, document, g_steal_pointer (&self->experiment));
  if (self->line > 0)
    studio_editor_show_place (self->workspace->editor, document, self->line, self->column);
  if (self->sibling_error)
    {
      g_autofree char *sibling = experiment_get_sibling_path (self->path);
      opening_report (self->workspace, sibling, self->sibling_error);
    }
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (Opening) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (StudioDocument) document = studio_document_load_finish (result, &error);
  StudioEditor *editor = self->workspace->editor;

  if (document == NULL)
    opening_report (self->workspace, self->path, error);
  else if (editor)
    {
      /* The same file may have been asked for twice. */
      StudioDocument *twin = studio_editor_find (editor, NULL, self->path);
      show (self, twin ? twin : document);
    }
}

/* Takes @self. */
static void
open_text (Opening *self, StudioDocument *source)
{
  StudioDocument *document = studio_editor_find (self->workspace->editor, source, self->path);
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  if (document == NULL)
    {
      studio_document_load_async (file, on_loaded, self);
      return;
    }
  show (self, document);
  opening_free (self);
}

static gboolean
read_example (Opening *self, GError **error)
{
  self->example_text = examples_read (self->example, ".cl", error);
  g_autoptr (GBytes) text = self->example_text ? examples_read (self->example, ".opcl", error) : NULL;
  g_autofree char *path = experiment_get_sibling_path (self->path);
  g_autofree char *name = g_path_get_basename (self->path);
  g_autofree char *source = formula_escape (name);

  self->experiment = text ? experiment_parse (text, path, error) : NULL;
  if (self->experiment == NULL
      || !experiment_set (self->experiment, experiment_field (EXPERIMENT_SOURCE), source, error))
    return FALSE;

  g_autofree char *spec = self->picture ? pipeline_make_file_spec (self->experiment, self->picture) : NULL;
  return spec == NULL || experiment_set (self->experiment, buffer_field ("in", BUFFER_DATA), spec, error);
}

static gboolean
read_experiment (Opening *self, GError **error)
{
  if (!has_extension (self->path, ".opcl"))
    {
      /* A broken experiment must not keep its source file shut. */
      self->experiment = experiment_open (self->path, TRUE, &self->sibling_error);
      if (self->experiment == NULL)
        self->experiment = experiment_new (self->path);
      return TRUE;
    }

  self->experiment = experiment_open (self->path, FALSE, error);
  g_autofree char *source = self->experiment ? experiment_get_source_path (self->experiment, error) : NULL;
  if (source == NULL)
    return FALSE;
  g_free (self->path);
  self->path = g_canonicalize_filename (source, NULL);
  return TRUE;
}

static void
read_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Opening *self = data;
  GError *error = NULL;

  if (self->example ? read_example (self, &error) : read_experiment (self, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (Opening) self = data;
  g_autoptr (GError) error = NULL;

  if (self->workspace->editor == NULL)
    return;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    opening_report (self->workspace, self->path, error);
  else if (self->example == NULL)
    open_text (g_steal_pointer (&self), NULL);
  else
    {
      g_autoptr (StudioDocument) draft =
          studio_document_new_draft (self->path, g_bytes_get_data (self->example_text, NULL));
      g_auto (GStrv) sliders = experiment_list_names (self->experiment, GROUP_SLIDERS);

      show (self, draft);
      g_object_set (draft->project, "hides-fields", sliders[0] && !examples_is_template (self->example), NULL);
      studio_workspace_run (self->workspace);
    }
}

/* Takes @self. */
static void
open_with_experiment (Opening *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, self);
  g_task_set_task_data (task, self, NULL);
  task_run_in_thread (task, read_in_thread);
}

void
opening_open_new (StudioWorkspace *workspace)
{
  g_autofree char *path = make_draft_path (workspace, _ ("untitled"));
  g_autoptr (StudioDocument) draft = studio_document_new_draft (path, "");
  studio_workspace_add (workspace, draft, experiment_new (path));
}

void
opening_open_example (StudioWorkspace *workspace, const char *name)
{
  g_autofree char *path = make_draft_path (workspace, name);
  Opening *self = opening_new (workspace, path);
  self->example = g_strdup (name);
  open_with_experiment (self);
}

/* Takes @files. One at a time, or the order of the tabs would be that in which the files happened to arrive. */
static void
open_in_turn (StudioWorkspace *workspace, GList *files)
{
  if (files == NULL || workspace->editor == NULL)
    {
      g_list_free_full (files, g_object_unref);
      return;
    }

  g_autoptr (GFile) file = files->data;
  g_autoptr (GError) error = NULL;
  Opening *self = opening_new (workspace, g_file_peek_path (file));
  self->later = g_list_delete_link (files, files);

  if (!studio_document_check_location (file, &error))
    {
      g_autofree char *uri = g_file_get_uri (file);
      opening_report (workspace, uri, error);
      opening_free (self);
    }
  else if (has_extension (self->path, ".h"))
    open_text (self, NULL);
  else
    {
      if (has_extension (self->path, ".png") || has_extension (self->path, ".jpg")
          || has_extension (self->path, ".jpeg"))
        {
          self->picture = self->path;
          self->path = make_draft_path (workspace, PICTURE_TEMPLATE);
          self->example = g_strdup (PICTURE_TEMPLATE);
        }
      open_with_experiment (self);
    }
}

void
opening_open_files (StudioWorkspace *workspace, GFile *const *files, guint n_files)
{
  GList *list = NULL;
  while (n_files > 0)
    list = g_list_prepend (list, g_object_ref (files[--n_files]));
  open_in_turn (workspace, list);
}

void
opening_open_file (StudioWorkspace *workspace, GFile *file)
{
  opening_open_files (workspace, &file, 1);
}

void
opening_open_place (StudioWorkspace *workspace, const Diagnostic *diagnostic)
{
  Opening *self = opening_new (workspace, diagnostic->path);
  self->line = diagnostic->line;
  self->column = diagnostic->column;
  open_text (self, workspace->source);
}

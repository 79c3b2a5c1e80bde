#include "app/workspace/workspace.h"

#include "app/run/live/auto-run.h"
#include "app/workspace/noticing.h"

struct _StudioWorkspace
{
  GObject parent_instance;

  StudioEditor *editor;
  Engine *engine;
  GSettings *settings;
  char *device;
  DeviceStanding standing;
  gboolean owes_preview;

  GHashTable *projects;   /* StudioDocument → StudioProject */
  StudioDocument *source; /* the key of the current one */
};

G_DEFINE_FINAL_TYPE (StudioWorkspace, studio_workspace, G_TYPE_OBJECT)

static guint changed_signal, closing_signal;

static void
announce (StudioWorkspace *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_prepare (StudioWorkspace *self, Request *request, StudioProject *project)
{
  GHashTableIter iter;
  gpointer document, candidate;
  g_autoptr (GHashTable) unsaved = unsaved_new ();

  g_hash_table_iter_init (&iter, self->projects);
  while (g_hash_table_iter_next (&iter, &document, &candidate))
    if (candidate == project)
      studio_editor_collect_unsaved (self->editor, document, unsaved);
  request_set_context (request, &(Context){ .device_query = self->device,
                                            .unsaved = unsaved,
                                            .timeout = g_settings_get_int (self->settings, "time-limit") });
}

static void
preview (StudioWorkspace *self)
{
  if (self->source && gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self->source)) > 0)
    studio_project_preview (studio_workspace_get_project (self));
}

/* Whether its last preview found no device, as while a machine was not connected. */
static gboolean
lacked_device (StudioProject *project)
{
  const Result *result = studio_project_get_last_result (project);
  return result && result->device == NULL && studio_project_is_unasked (project);
}

static void
on_document_shown (StudioWorkspace *self)
{
  StudioDocument *document = studio_editor_get_document (self->editor);
  if (g_hash_table_contains (self->projects, document))
    {
      self->source = document;
      if (self->standing == DEVICE_SETTLED && lacked_device (studio_workspace_get_project (self)))
        preview (self);
    }
  announce (self);
}

static void
drop_project (StudioWorkspace *self, StudioDocument *document)
{
  StudioProject *project = g_hash_table_lookup (self->projects, document);
  if (project == NULL)
    return;

  g_signal_handlers_disconnect_by_data (project, self);
  studio_document_set_project (document, NULL);
  studio_project_stop (project);
  g_signal_emit_by_name (project, "dropped");
  if (self->source == document)
    self->source = NULL;
  g_hash_table_remove (self->projects, document);
}

static void
on_document_closed (StudioWorkspace *self, StudioDocument *document)
{
  drop_project (self, document);
  announce (self);
}

static void
studio_workspace_dispose (GObject *object)
{
  StudioWorkspace *self = STUDIO_WORKSPACE (object);
  g_autoptr (GList) documents = g_hash_table_get_keys (self->projects);

  if (self->editor)
    g_signal_emit (self, closing_signal, 0);
  for (GList *link = documents; link; link = link->next)
    drop_project (self, link->data);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (studio_workspace_parent_class)->dispose (object);
}

static void
studio_workspace_finalize (GObject *object)
{
  StudioWorkspace *self = STUDIO_WORKSPACE (object);

  g_object_unref (self->engine);
  g_object_unref (self->settings);
  g_free (self->device);
  g_hash_table_unref (self->projects);
  G_OBJECT_CLASS (studio_workspace_parent_class)->finalize (object);
}

static void
studio_workspace_class_init (StudioWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = studio_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = studio_workspace_finalize;
  closing_signal =
      g_signal_new ("closing", STUDIO_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_workspace_init (StudioWorkspace *self)
{
  self->projects = g_hash_table_new_full (NULL, NULL, g_object_unref, g_object_unref);
}

StudioWorkspace *
studio_workspace_new (StudioEditor *editor, Engine *engine, GSettings *settings)
{
  StudioWorkspace *self = g_object_new (STUDIO_TYPE_WORKSPACE, NULL);
  self->editor = g_object_ref (editor);
  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  g_signal_connect_swapped (editor, "notify::document", G_CALLBACK (on_document_shown), self);
  g_signal_connect_swapped (editor, "closed", G_CALLBACK (on_document_closed), self);
  return self;
}

StudioEditor *
studio_workspace_get_editor (StudioWorkspace *self)
{
  return self->editor;
}

StudioProject *
studio_workspace_get_project (StudioWorkspace *self)
{
  return g_hash_table_lookup (self->projects, self->source);
}

StudioDocument *
studio_workspace_get_source (StudioWorkspace *self)
{
  return self->source;
}

static void
apply_standing (StudioWorkspace *self, StudioProject *project)
{
  studio_auto_run_set_resting (studio_auto_run_get (project), self->standing == DEVICE_UNCONNECTED);
  studio_project_set_held (project, self->standing == DEVICE_AWAITED);
}

static void
add_project (StudioWorkspace *self, StudioDocument *document, Experiment *experiment, Experiment *edited)
{
  StudioProject *project = studio_project_new (self->engine, experiment, studio_document_is_draft (document));

  if (edited)
    studio_project_restore (project, edited);
  if (!studio_document_is_draft (document))
    studio_project_watch (project, studio_document_get_path (document));
  apply_standing (self, project);
  drop_project (self, document);
  g_hash_table_insert (self->projects, g_object_ref (document), project);
  g_signal_connect_swapped (project, "prepare", G_CALLBACK (on_prepare), self);
  g_signal_connect_swapped (project, "changed", G_CALLBACK (announce), self);
  g_signal_connect_swapped (project, "notify::busy", G_CALLBACK (announce), self);
  studio_document_set_project (document, project);
  noticing_follow_experiment (self, document);
  self->source = document;
}

void
studio_workspace_add (StudioWorkspace *self, StudioDocument *document, Experiment *experiment)
{
  g_autoptr (Experiment) owned = experiment;
  StudioProject *old = g_hash_table_lookup (self->projects, document);
  const char *path = experiment ? experiment_get_path (experiment) : NULL;
  gboolean is_new = old ? path && g_strcmp0 (path, experiment_get_path (studio_project_get_experiment (old))) != 0
                        : experiment != NULL;

  if (is_new)
    add_project (self, document, g_steal_pointer (&owned), NULL);
  noticing_follow_text (self, document);
  studio_editor_show (self->editor, document);
  if (is_new)
    preview (self);
  announce (self);
}

void
studio_workspace_set_experiment (StudioWorkspace *self, StudioDocument *document, Experiment *experiment,
                                 Experiment *edited)
{
  StudioDocument *current = self->source;

  add_project (self, document, experiment, edited);
  preview (self);
  if (current && document != studio_editor_get_document (self->editor))
    self->source = current;
  announce (self);
}

void
studio_workspace_set_device (StudioWorkspace *self, const char *device, DeviceStanding standing)
{
  /* A build that failed for want of a connection is due again. */
  self->owes_preview |= standing == DEVICE_UNCONNECTED || g_strcmp0 (device, self->device) != 0;
  self->standing = standing;
  g_free (self->device);
  self->device = g_strdup (device);
  if (standing == DEVICE_SETTLED && self->owes_preview)
    {
      self->owes_preview = FALSE;
      preview (self);
    }

  g_autoptr (GList) projects = g_hash_table_get_values (self->projects);
  for (GList *link = projects; link; link = link->next)
    apply_standing (self, link->data);
}

static gboolean
is_busy (gpointer document, gpointer project, gpointer unused)
{
  StudioAutoRun *auto_run = studio_auto_run_get (project);
  return studio_auto_run_looks_busy (auto_run) || studio_auto_run_get_playing (auto_run);
}

gboolean
studio_workspace_is_busy (StudioWorkspace *self)
{
  return g_hash_table_find (self->projects, is_busy, NULL) != NULL;
}

void
studio_workspace_stop (StudioWorkspace *self)
{
  g_autoptr (GList) projects = g_hash_table_get_values (self->projects);
  for (GList *link = projects; link; link = link->next)
    {
      studio_auto_run_stop (studio_auto_run_get (link->data));
      studio_project_stop (link->data);
    }
}

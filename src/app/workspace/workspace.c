#include "app/workspace/workspace.h"

#include "app/workspace/external-changes.h"

G_DEFINE_FINAL_TYPE (StudioWorkspace, studio_workspace, G_TYPE_OBJECT)

static GParamSpec *project_property, *device_property;
static guint project_notify_signal, closing_signal;

static void
notify_project (StudioWorkspace *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), project_property);
}

static void
forward_notify (StudioWorkspace *self, GParamSpec *pspec)
{
  g_signal_emit (self, project_notify_signal, g_param_spec_get_name_quark (pspec));
}

static StudioProject *
get_nth_project (StudioWorkspace *self, guint position)
{
  return STUDIO_DOCUMENT (self->sources->pdata[position])->project;
}

static void
provide_context (StudioJob *job, Context *context, gpointer data)
{
  StudioWorkspace *self = data;

  context->device_query = self->device;
  context->timeout = g_settings_get_int (self->settings, "time-limit");
  studio_job_set_checks_bounds (job, g_settings_get_boolean (self->settings, "check-bounds"));
  for (guint i = 0; i < self->sources->len; i++)
    if (get_nth_project (self, i)->job == job)
      studio_editor_collect_unsaved (self->editor, self->sources->pdata[i], context->unsaved);
}

static void
preview (StudioWorkspace *self)
{
  if (self->source && gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self->source)) > 0)
    studio_job_preview (studio_workspace_get_project (self)->job);
}

/* Whether its last preview found no device, as while a machine was not connected. */
static gboolean
lacked_device (StudioProject *project)
{
  const Result *result = project->results->last;
  return result && result->device == NULL && studio_job_is_preview (project->job);
}

static void
on_document_shown (StudioWorkspace *self)
{
  StudioDocument *document = studio_editor_get_document (self->editor);
  if (document && document->project)
    {
      self->source = document;
      if (self->device_state == DEVICE_READY && lacked_device (studio_workspace_get_project (self)))
        preview (self);
    }
  notify_project (self);
}

static void
drop_project (StudioWorkspace *self, StudioDocument *document)
{
  g_autoptr (StudioProject) project = document->project ? g_object_ref (document->project) : NULL;
  if (project == NULL)
    return;

  g_signal_handlers_disconnect_by_data (document, self);
  studio_project_disconnect (project, self);
  studio_job_set_provider (project->job, NULL, NULL);
  studio_auto_run_stop (project->auto_run);
  studio_job_stop (project->job);
  g_signal_emit_by_name (project, "closed");
  if (self->source == document)
    self->source = NULL;
  studio_document_set_project (document, NULL);
  g_ptr_array_remove (self->sources, document);
}

static void
on_document_closed (StudioWorkspace *self, StudioDocument *document)
{
  drop_project (self, document);
  notify_project (self);
}

static void
studio_workspace_dispose (GObject *object)
{
  StudioWorkspace *self = STUDIO_WORKSPACE (object);

  if (self->editor)
    g_signal_emit (self, closing_signal, 0);
  while (self->sources->len > 0)
    drop_project (self, self->sources->pdata[0]);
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
  g_ptr_array_unref (self->sources);
  G_OBJECT_CLASS (studio_workspace_parent_class)->finalize (object);
}

static void
studio_workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (pspec == project_property)
    g_value_set_object (value, studio_workspace_get_project (STUDIO_WORKSPACE (object)));
  else
    g_value_set_string (value, STUDIO_WORKSPACE (object)->device);
}

static void
studio_workspace_class_init (StudioWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = studio_workspace_get_property;
  G_OBJECT_CLASS (klass)->dispose = studio_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = studio_workspace_finalize;
  closing_signal =
      g_signal_new ("closing", STUDIO_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  project_notify_signal = g_signal_new ("project-notify", STUDIO_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED,
                                        0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  project_property = g_param_spec_object ("project", NULL, NULL, STUDIO_TYPE_PROJECT, G_PARAM_READABLE);
  device_property = g_param_spec_string ("device", NULL, NULL, NULL, G_PARAM_READABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), 3,
                                     (GParamSpec *[]){ NULL, project_property, device_property });
}

static void
studio_workspace_init (StudioWorkspace *self)
{
  self->sources = g_ptr_array_new_with_free_func (g_object_unref);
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

StudioProject *
studio_workspace_get_project (StudioWorkspace *self)
{
  return self->source ? self->source->project : NULL;
}

static void
apply_device_state (StudioWorkspace *self, StudioProject *project)
{
  studio_auto_run_set_suspended (project->auto_run, self->device_state == DEVICE_UNCONNECTED);
  studio_job_set_waits_for_device (project->job, self->device_state == DEVICE_AWAITED);
}

static void
add_project (StudioWorkspace *self, StudioDocument *document, Experiment *experiment, Experiment *edited)
{
  gboolean is_draft = document->is_draft;
  g_autoptr (StudioProject) project =
      studio_project_new (self->engine, studio_experiment_doc_new (experiment, edited, is_draft));
  const gpointer parts[] = { project->doc, project->results, project->job, project->auto_run };

  if (!is_draft)
    studio_experiment_doc_watch (project->doc, document->path);
  apply_device_state (self, project);
  drop_project (self, document);
  g_ptr_array_add (self->sources, g_object_ref (document));
  studio_job_set_provider (project->job, provide_context, self);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_signal_connect_swapped (parts[i], "notify", G_CALLBACK (forward_notify), self);
  g_signal_connect_swapped (document, "saved", G_CALLBACK (notify_project), self);
  studio_document_set_project (document, project);
  external_changes_watch (self, document, project->doc->file);
  self->source = document;
}

void
studio_workspace_add (StudioWorkspace *self, StudioDocument *document, Experiment *experiment)
{
  g_autoptr (Experiment) owned = experiment;
  StudioProject *old = document->project;
  const char *path = experiment ? experiment_get_path (experiment) : NULL;
  gboolean is_new =
      old ? path && g_strcmp0 (path, experiment_get_path (old->doc->experiment)) != 0 : experiment != NULL;

  if (is_new)
    add_project (self, document, g_steal_pointer (&owned), NULL);
  external_changes_watch (self, document, document->file);
  studio_editor_show (self->editor, document);
  if (is_new)
    preview (self);
  notify_project (self);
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
  notify_project (self);
}

void
studio_workspace_set_device (StudioWorkspace *self, const char *device, DeviceState device_state)
{
  /* A build that failed for want of a connection is due again. */
  self->preview_is_due |= device_state == DEVICE_UNCONNECTED || g_strcmp0 (device, self->device) != 0;
  self->device_state = device_state;
  g_free (self->device);
  self->device = g_strdup (device);
  if (device_state == DEVICE_READY && self->preview_is_due)
    {
      self->preview_is_due = FALSE;
      preview (self);
    }

  for (guint i = 0; i < self->sources->len; i++)
    apply_device_state (self, get_nth_project (self, i));
  g_object_notify_by_pspec (G_OBJECT (self), device_property);
}

gboolean
studio_workspace_is_busy (StudioWorkspace *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    {
      StudioProject *project = get_nth_project (self, i);
      if (project->job->state == JOB_BUSY || project->auto_run->playing || studio_job_awaits_verdict (project->job))
        return TRUE;
    }
  return FALSE;
}

gboolean
studio_workspace_works_for_user (StudioWorkspace *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (studio_job_works_for_user (get_nth_project (self, i)->job))
      return TRUE;
  return FALSE;
}

void
studio_workspace_run (StudioWorkspace *self)
{
  if (self->device_state != DEVICE_UNCONNECTED)
    studio_auto_run_run_now (studio_workspace_get_project (self)->auto_run);
}

void
studio_workspace_stop (StudioWorkspace *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    {
      studio_auto_run_stop (get_nth_project (self, i)->auto_run);
      studio_job_stop (get_nth_project (self, i)->job);
    }
}

#include "app/project/project-private.h"

#define PREVIEW_DELAY_MS 400

G_DEFINE_FINAL_TYPE (StudioProject, studio_project, G_TYPE_OBJECT)

GBytes *
project_serialize (const Experiment *experiment)
{
  char *text = experiment_to_text (experiment);
  return g_bytes_new_take (text, strlen (text));
}

void
project_replace_experiment (StudioProject *self, Experiment *experiment)
{
  experiment_free (self->experiment);
  self->experiment = experiment;
}

static void
announce_edit (StudioProject *self)
{
  g_signal_emit_by_name (self, "edited");
}

static void
studio_project_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, studio_project_is_busy (STUDIO_PROJECT (object)));
}

static void
studio_project_finalize (GObject *object)
{
  StudioProject *self = STUDIO_PROJECT (object);

  self->has_held_request = FALSE;
  studio_project_stop (self);
  g_object_unref (self->runner);
  g_ptr_array_unref (self->side_runners);
  g_object_unref (self->engine);
  experiment_free (self->experiment);
  entries_free (self->entries);
  g_object_unref (self->file);
  g_bytes_unref (self->saved_text);
  g_clear_pointer (&self->last_result, result_unref);
  g_clear_pointer (&self->good_result, result_unref);
  g_clear_pointer (&self->last_check, result_unref);
  g_clear_pointer (&self->last_build, build_unref);
  g_clear_pointer (&self->good_build, build_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->last_text, g_bytes_unref);
  g_free (self->output);
  g_free (self->until);
  G_OBJECT_CLASS (studio_project_parent_class)->finalize (object);
}

static void
studio_project_class_init (StudioProjectClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = studio_project_get_property;
  object_class->finalize = studio_project_finalize;
  g_object_class_install_property (
      object_class, 1, g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_signal_new ("prepare", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("edited", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("changed", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("dropped", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("problems-changed", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_project_init (StudioProject *self)
{
  self->side_runners = g_ptr_array_new_with_free_func (g_object_unref);
  self->entries = entries_new ();
  self->file = studio_disk_file_new ();
  g_signal_connect_object (self->file, "changed", G_CALLBACK (announce_edit), self, G_CONNECT_SWAPPED);
  self->output = g_strdup ("");
}

StudioProject *
studio_project_new (Engine *engine, Experiment *experiment, gboolean is_copy)
{
  StudioProject *self = g_object_new (STUDIO_TYPE_PROJECT, NULL);
  self->experiment = experiment;
  self->is_copy = is_copy;
  self->saved_text = project_serialize (experiment);
  self->engine = g_object_ref (engine);
  project_set_up_runner (self);
  return self;
}

Engine *
studio_project_get_engine (StudioProject *self)
{
  return self->engine;
}

const Experiment *
studio_project_get_experiment (StudioProject *self)
{
  return self->experiment;
}

static void
on_pause (gpointer data)
{
  StudioProject *self = data;
  self->preview_timer = 0;
  studio_project_preview (self);
}

static void
note_edit (StudioProject *self)
{
  self->edited = TRUE;
  announce_edit (self);
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  self->preview_timer = g_timeout_add_once (PREVIEW_DELAY_MS, on_pause, self);
}

gboolean
studio_project_set (StudioProject *self, const char *group, const char *key, const char *value, GError **error)
{
  g_autofree char *old = experiment_get (self->experiment, group, key);
  if (!experiment_set (self->experiment, group, key, value, error))
    return FALSE;

  entries_record (self->entries, group, key, value);
  g_autofree char *new = experiment_get (self->experiment, group, key);
  if (g_strcmp0 (old, new) != 0)
    note_edit (self);
  return TRUE;
}

gboolean
studio_project_set_sources (StudioProject *self, const char *const *paths, GError **error)
{
  if (!experiment_set_sources (self->experiment, paths, error))
    return FALSE;
  note_edit (self);
  return TRUE;
}

gboolean
studio_project_has_field (StudioProject *self, const char *group, const char *key)
{
  return experiment_has (self->experiment, group, key) || entries_contain (self->entries, group, key);
}

void
studio_project_restructure (StudioProject *self, Experiment *edited, const char *group, const char *new_group)
{
  if (group)
    entries_move (self->entries, group, new_group);
  project_replace_experiment (self, edited);
  note_edit (self);
}

GBytes *
studio_project_get_text (StudioProject *self)
{
  return project_serialize (self->experiment);
}

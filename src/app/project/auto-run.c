#include "app/project/auto-run.h"

#include "engine/experiment/slider.h"

G_DEFINE_FINAL_TYPE (StudioAutoRun, studio_auto_run, G_TYPE_OBJECT)

enum
{
  PROP_ENABLED = 1,
  PROP_PLAYING,
};

static void
set_enabled (StudioAutoRun *self, gboolean enabled)
{
  if (enabled == self->enabled)
    return;

  self->enabled = enabled;
  self->was_switched = TRUE;
  g_object_notify (G_OBJECT (self), "enabled");
}

void
studio_auto_run_run_now (StudioAutoRun *self)
{
  g_auto (GStrv) sliders = experiment_list_names (self->doc->experiment, GROUP_SLIDERS);

  if (sliders[0] && !self->was_switched)
    set_enabled (self, TRUE);
  studio_job_start (self->job, GOAL_RUN, self->enabled ? JOB_OVERTAKE : JOB_PLAIN);
}

static void
run (gpointer data)
{
  StudioAutoRun *self = data;

  self->run_idle = 0;
  studio_job_start (self->job, GOAL_RUN, JOB_OVERTAKE | JOB_AUTOMATIC);
}

/* Not within the edit, since one action of the user's can make several. */
void
studio_auto_run_note_edit (StudioAutoRun *self)
{
  if (!self->enabled || self->is_suspended || self->run_idle)
    return;
  self->run_idle = g_idle_add_once (run, self);
  g_source_set_priority (g_main_context_find_source_by_id (NULL, self->run_idle), G_PRIORITY_HIGH_IDLE);
}

void
studio_auto_run_set_playing (StudioAutoRun *self, const char *name)
{
  if (g_strcmp0 (name, self->playing) == 0)
    return;

  g_free (self->playing);
  self->playing = g_strdup (name);
  if (name)
    {
      set_enabled (self, TRUE);
      studio_auto_run_note_edit (self);
    }
  g_object_notify (G_OBJECT (self), "playing");
}

void
studio_auto_run_stop (StudioAutoRun *self)
{
  g_clear_handle_id (&self->run_idle, g_source_remove);
  studio_auto_run_set_playing (self, NULL);
}

void
studio_auto_run_set_suspended (StudioAutoRun *self, gboolean is_suspended)
{
  self->is_suspended = is_suspended;
  if (is_suspended)
    studio_auto_run_stop (self);
}

static void
studio_auto_run_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ENABLED)
    g_value_set_boolean (value, STUDIO_AUTO_RUN (object)->enabled);
  else
    g_value_set_string (value, STUDIO_AUTO_RUN (object)->playing);
}

static void
studio_auto_run_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  StudioAutoRun *self = STUDIO_AUTO_RUN (object);
  if (g_value_get_boolean (value) == self->enabled)
    return;

  set_enabled (self, !self->enabled);
  if (self->enabled)
    studio_auto_run_note_edit (self);
  else
    studio_auto_run_stop (self);
}

static void
studio_auto_run_finalize (GObject *object)
{
  g_clear_handle_id (&STUDIO_AUTO_RUN (object)->run_idle, g_source_remove);
  g_free (STUDIO_AUTO_RUN (object)->playing);
  G_OBJECT_CLASS (studio_auto_run_parent_class)->finalize (object);
}

static void
studio_auto_run_class_init (StudioAutoRunClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = studio_auto_run_get_property;
  object_class->set_property = studio_auto_run_set_property;
  object_class->finalize = studio_auto_run_finalize;
  g_object_class_install_property (
      object_class, PROP_ENABLED,
      g_param_spec_boolean ("enabled", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
  g_object_class_install_property (object_class, PROP_PLAYING,
                                   g_param_spec_string ("playing", NULL, NULL, NULL, G_PARAM_READABLE));
}

static void
studio_auto_run_init (StudioAutoRun *self)
{
}

StudioAutoRun *
studio_auto_run_new (StudioExperimentDoc *doc, StudioJob *job)
{
  StudioAutoRun *self = g_object_new (STUDIO_TYPE_AUTO_RUN, NULL);

  self->doc = doc;
  self->job = job;
  g_signal_connect_object (doc, "edited", G_CALLBACK (studio_auto_run_note_edit), self, G_CONNECT_SWAPPED);
  return self;
}

#include "app/run/live/auto-run.h"

#include "engine/experiment/slider.h"

#define QUIET_MS 500

struct _StudioAutoRun
{
  GObject parent_instance;

  StudioProject *project;
  gboolean is_on;
  gboolean is_chosen; /* by the user, so a run leaves it as it is */
  char *playing;
  GBytes *run_text; /* the experiment at the last run */
  guint run_idle;
  guint quiet_timer; /* while there is one, being busy does not show */
  gboolean is_submitting, is_resting;
};

G_DEFINE_FINAL_TYPE (StudioAutoRun, studio_auto_run, G_TYPE_OBJECT)

static guint changed_signal;

static void
announce (StudioAutoRun *self)
{
  g_signal_emit (self, changed_signal, 0);
  g_object_notify (G_OBJECT (self->project), "busy");
}

static void
end_quiet (gpointer data)
{
  StudioAutoRun *self = data;

  self->quiet_timer = 0;
  if (studio_project_is_busy (self->project))
    g_object_notify (G_OBJECT (self->project), "busy");
}

static void
start_quiet (StudioAutoRun *self)
{
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  self->quiet_timer = g_timeout_add_once (QUIET_MS, end_quiet, self);
}

static void
run (gpointer data)
{
  StudioAutoRun *self = data;

  self->run_idle = 0;
  if (!studio_project_is_busy (self->project))
    start_quiet (self);
  self->is_submitting = TRUE;
  studio_project_submit (self->project, GOAL_RUN);
  self->is_submitting = FALSE;
}

/* Not within the edit, since one action of the user's can be several. */
void
studio_auto_run_note_edit (StudioAutoRun *self)
{
  if (!self->is_on || self->is_resting || self->run_idle)
    return;
  self->run_idle = g_idle_add_once (run, self);
  g_source_set_priority (g_main_context_find_source_by_id (NULL, self->run_idle), G_PRIORITY_HIGH_IDLE);
}

/* The signal also comes for a save. */
static void
on_edited (StudioAutoRun *self)
{
  g_autoptr (GBytes) text = self->is_on ? studio_project_get_text (self->project) : NULL;
  if (text && !(self->run_text && g_bytes_equal (text, self->run_text)))
    studio_auto_run_note_edit (self);
}

static void
on_prepare (StudioAutoRun *self, Request *request)
{
  if (request->goal != GOAL_RUN)
    return;

  g_auto (GStrv) sliders = experiment_list_keys (request->experiment, SLIDERS_GROUP);
  if (!self->is_chosen && sliders[0])
    {
      self->is_on = self->is_chosen = TRUE;
      g_signal_emit (self, changed_signal, 0);
    }
  if (!self->is_submitting)
    g_clear_handle_id (&self->quiet_timer, g_source_remove);
  studio_project_set_overtakes (self->project, self->is_on);
  g_clear_pointer (&self->run_text, g_bytes_unref);
  self->run_text = studio_project_get_text (self->project);
}

/* In a drag the project stays busy, but results keep coming. */
static void
on_result (StudioAutoRun *self)
{
  if (self->quiet_timer && studio_project_is_busy (self->project))
    start_quiet (self);
  else
    g_clear_handle_id (&self->quiet_timer, g_source_remove);
}

static void
studio_auto_run_finalize (GObject *object)
{
  StudioAutoRun *self = STUDIO_AUTO_RUN (object);

  g_clear_handle_id (&self->run_idle, g_source_remove);
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  g_clear_pointer (&self->run_text, g_bytes_unref);
  g_free (self->playing);
  G_OBJECT_CLASS (studio_auto_run_parent_class)->finalize (object);
}

static void
studio_auto_run_class_init (StudioAutoRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_auto_run_finalize;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_AUTO_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_auto_run_init (StudioAutoRun *self)
{
}

StudioAutoRun *
studio_auto_run_get (StudioProject *project)
{
  StudioAutoRun *self = g_object_get_data (G_OBJECT (project), "auto-run");
  if (self)
    return self;

  self = g_object_new (STUDIO_TYPE_AUTO_RUN, NULL);
  self->project = project;
  g_object_set_data_full (G_OBJECT (project), "auto-run", self, g_object_unref);
  g_signal_connect_swapped (project, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (project, "prepare", G_CALLBACK (on_prepare), self);
  g_signal_connect_swapped (project, "changed", G_CALLBACK (on_result), self);
  return self;
}

gboolean
studio_auto_run_is_on (StudioAutoRun *self)
{
  return self->is_on;
}

void
studio_auto_run_set_on (StudioAutoRun *self, gboolean is_on)
{
  if (is_on == self->is_on)
    return;

  self->is_on = is_on;
  self->is_chosen = TRUE;
  studio_auto_run_note_edit (self);
  if (!is_on)
    studio_auto_run_stop (self);
  announce (self);
}

const char *
studio_auto_run_get_playing (StudioAutoRun *self)
{
  return self->playing;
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
      self->is_on = self->is_chosen = TRUE;
      studio_auto_run_note_edit (self);
    }
  announce (self);
}

void
studio_auto_run_stop (StudioAutoRun *self)
{
  g_clear_handle_id (&self->run_idle, g_source_remove);
  studio_auto_run_set_playing (self, NULL);
}

void
studio_auto_run_set_resting (StudioAutoRun *self, gboolean is_resting)
{
  self->is_resting = is_resting;
  if (is_resting)
    studio_auto_run_stop (self);
}

gboolean
studio_auto_run_looks_busy (StudioAutoRun *self)
{
  return studio_project_is_busy (self->project) && self->quiet_timer == 0;
}

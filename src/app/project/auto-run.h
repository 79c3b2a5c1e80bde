/* The Auto switch, which runs a project again after each edit, and the slider that is playing.
 *
 * It starts off. It goes on when the user turns it on, plays a slider, or first runs an experiment that has sliders.
 * Read the fields directly. The first two are also properties; setting "enabled" runs at once, and clearing it pauses.
 */

#pragma once

#include "app/project/job.h"

#define STUDIO_TYPE_AUTO_RUN (studio_auto_run_get_type ())
G_DECLARE_FINAL_TYPE (StudioAutoRun, studio_auto_run, STUDIO, AUTO_RUN, GObject)

struct _StudioAutoRun
{
  GObject parent_instance;

  gboolean enabled;
  char *playing; /* the name of the param whose slider plays, or NULL */

  /*< private >*/
  StudioExperimentDoc *doc;
  StudioJob *job;
  gboolean was_switched; /* once it has been, a run no longer turns it on */
  gboolean is_suspended;
  guint run_idle;
};

/* @doc and @job must outlive it. */
StudioAutoRun *studio_auto_run_new (StudioExperimentDoc *doc, StudioJob *job);

/* Starts a run that the user asked for, as with F5. While Auto is on, it overtakes a slow older run. */
void studio_auto_run_run_now (StudioAutoRun *self);

/* If Auto is on, runs before the next frame is drawn. Call it when source text changes; it sees @doc's edits itself. */
void studio_auto_run_note_edit (StudioAutoRun *self);

/* Plays the slider of the param @name, and turns Auto on. NULL pauses. */
void studio_auto_run_set_playing (StudioAutoRun *self, const char *name);

/* Pauses, and forgets an edit that has not been run yet. */
void studio_auto_run_stop (StudioAutoRun *self);

/* While it is suspended, edits run nothing. That keeps typing from connecting to another machine. */
void studio_auto_run_set_suspended (StudioAutoRun *self, gboolean is_suspended);

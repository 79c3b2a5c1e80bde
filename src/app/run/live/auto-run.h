/* Runs a project again after each edit, and knows which of its params is playing. It starts off. It goes on when the
 * user turns it on, or first runs an experiment that has sliders.
 *
 * "changed" says that it has gone on or off, or that play has started or paused. */

#pragma once

#include "app/project/project.h"

#define STUDIO_TYPE_AUTO_RUN (studio_auto_run_get_type ())
G_DECLARE_FINAL_TYPE (StudioAutoRun, studio_auto_run, STUDIO, AUTO_RUN, GObject)

/* The one of @project, which owns it. */
StudioAutoRun *studio_auto_run_get (StudioProject *project);

gboolean studio_auto_run_is_on (StudioAutoRun *self);

/* Turning it on runs at once; turning it off pauses. */
void studio_auto_run_set_on (StudioAutoRun *self, gboolean is_on);

/* If it is on, runs before the next frame is drawn. Edits of the experiment do this by themselves. */
void studio_auto_run_note_edit (StudioAutoRun *self);

/* The param that plays, or NULL. Playing turns auto-run on. */
const char *studio_auto_run_get_playing (StudioAutoRun *self);
void studio_auto_run_set_playing (StudioAutoRun *self, const char *name);

/* Pauses, and forgets an edit that has not been run yet. */
void studio_auto_run_stop (StudioAutoRun *self);

/* Whether the project should be shown as busy. For an automatic run that is only once it has taken a while, so that
 * nothing flickers. The project's "busy" is notified when this changes. */
gboolean studio_auto_run_looks_busy (StudioAutoRun *self);

/* While it rests, edits run nothing: they must not connect to a machine. */
void studio_auto_run_set_resting (StudioAutoRun *self, gboolean is_resting);

/* One source file's experiment, and what has come of it. The panels show a project and edit it.
 *
 * "prepare" (Request *request) asks for the device, the time limit and the unsaved text, before each request.
 * "changed" says that a request has ended, or that the experiment has been saved.
 * "problems-changed" says that the list of problems is another.
 * "edited" says that a field has changed, or that studio_project_is_edited() may have.
 * "dropped" is emitted by its owner once no tab shows it, so that further edits would be lost.
 * The property "busy" is true while a request runs. */

#pragma once

#include "app/files/disk-file.h"
#include "engine/runner.h"

#define STUDIO_TYPE_PROJECT (studio_project_get_type ())
G_DECLARE_FINAL_TYPE (StudioProject, studio_project, STUDIO, PROJECT, GObject)

/* Takes @experiment. One that @is_copy belongs to no file yet, and is written at the first save. */
StudioProject *studio_project_new (Engine *engine, Experiment *experiment, gboolean is_copy);

Engine *studio_project_get_engine (StudioProject *self);
const Experiment *studio_project_get_experiment (StudioProject *self);

/* The name of the experiment's file, or NULL where it has none. */
char *studio_project_get_file_name (StudioProject *self);

/* Sets a field, or clears it with NULL, and previews the outcome after a pause. */
gboolean studio_project_set (StudioProject *self, const char *group, const char *key, const char *value,
                             GError **error);

/* The same for the sources, as experiment_set_sources() takes them. */
gboolean studio_project_set_sources (StudioProject *self, const char *const *paths, GError **error);

/* Takes @edited in place of the experiment. Unless it is NULL, @group is now @new_group, or gone if that is NULL. */
void studio_project_restructure (StudioProject *self, Experiment *edited, const char *group, const char *new_group);

/* Makes runs end after @step, so that the viewer shows the buffers as it leaves them. NULL runs all steps. */
void studio_project_set_until (StudioProject *self, const char *step);
const char *studio_project_get_until (StudioProject *self);

/* Whether a field is set, or has been. */
gboolean studio_project_has_field (StudioProject *self, const char *group, const char *key);

/* A request as things stand, with the device and the unsaved text, for the caller to perform. */
Request *studio_project_make_request (StudioProject *self, Goal goal);

/* Takes @request, and performs it beside the others: it displaces none, and its result is the caller's alone. It counts
 * as running, and Stop ends it. */
void studio_project_perform_async (StudioProject *self, Request *request, GAsyncReadyCallback callback, gpointer data);
Result *studio_project_perform_finish (GAsyncResult *result);

/* Builds and plans, unasked, so that parameters and guesses can be shown. It launches nothing. */
void studio_project_preview (StudioProject *self);

/* While there is no device yet, the newest request is held back, and counts as running. */
void studio_project_set_held (StudioProject *self, gboolean held);

/* Whether a run ends an older request that keeps it waiting. */
void studio_project_set_overtakes (StudioProject *self, gboolean overtakes);

/* What the user asked for: GOAL_RUN, GOAL_CHECK, or GOAL_PLAN for a build. */
void studio_project_submit (StudioProject *self, Goal goal);
void studio_project_stop (StudioProject *self);
gboolean studio_project_is_busy (StudioProject *self);

/* The goal of the request that runs or, when none does, of the last result. */
Goal studio_project_get_goal (StudioProject *self);

/* Whether that request was a preview. */
gboolean studio_project_is_unasked (StudioProject *self);

/* Each of these is NULL until there is one. The last good result is also that of a run whose only fault is an
 * unexpected value, since its buffers show why, and that of a partial check, which has none. */
Result *studio_project_get_last_result (StudioProject *self);
Result *studio_project_get_good_result (StudioProject *self);
Result *studio_project_get_last_check (StudioProject *self);
Build *studio_project_get_last_build (StudioProject *self);
Build *studio_project_get_good_build (StudioProject *self);

/* The last result, unless a field has changed since it was asked for. */
Result *studio_project_get_current_result (StudioProject *self);

/* The Diagnostics to list, or NULL: those that were set, or else the last build's. */
GPtrArray *studio_project_get_problems (StudioProject *self);

/* Lists @diagnostics until another build comes or they are set to NULL. It keeps a reference: do not change them. */
void studio_project_set_problems (StudioProject *self, GPtrArray *diagnostics);

/* What the kernels printed in the last run. */
const char *studio_project_get_output (StudioProject *self);

/* Whether a field has changed since the last save; and whether that is so or the experiment's file has gone. */
gboolean studio_project_has_changed_fields (StudioProject *self);
gboolean studio_project_is_edited (StudioProject *self);

/* The experiment as it stands, and as it was last read or written. */
GBytes *studio_project_get_text (StudioProject *self);
GBytes *studio_project_get_saved_text (StudioProject *self);

/* Takes @edited, which holds changed fields from an earlier start. */
void studio_project_restore (StudioProject *self, Experiment *edited);

/* Watches the experiment's file or, where it has none, its place beside @source_path. */
void studio_project_watch (StudioProject *self, const char *source_path);
StudioDiskFile *studio_project_get_file (StudioProject *self);

/* The experiment for @source_path that another program has put in the file. NULL without an error where none has. */
Experiment *studio_project_read_news (StudioProject *self, const char *source_path, GError **error);

/* Follows the source file, which has been saved as @source_path, and writes the experiment beside it if there is
 * anything to keep. A file there with text that this project has not seen is kept as a backup. */
void studio_project_save_async (StudioProject *self, const char *source_path, GAsyncReadyCallback callback,
                                gpointer data);
gboolean studio_project_save_finish (StudioProject *self, GAsyncResult *result, GError **error);

/* Grades a student's own answers to one lesson. A driver takes about a second to compile one, so grading begins at each
 * pause in typing, and Submit takes over the grading of the same text. */

#pragma once

#include "app/editor/document.h"
#include "engine/lesson/grading.h"

#define STUDIO_TYPE_SUBMITTER (studio_submitter_get_type ())
G_DECLARE_FINAL_TYPE (StudioSubmitter, studio_submitter, STUDIO, SUBMITTER, GObject)

StudioSubmitter *studio_submitter_new (Engine *engine, const Lesson *lesson);

/* Grades the text of @answer ahead after a pause. Nobody has asked for that, so it is done only in confinement. */
void studio_submitter_note_edit (StudioSubmitter *self, StudioDocument *answer);

/* Each has fresh inputs. The next can start once studio_submitter_is_awaited() is FALSE. */
void studio_submitter_submit_async (StudioSubmitter *self, GBytes *text, GAsyncReadyCallback callback, gpointer data);
Grade *studio_submitter_submit_finish (GAsyncResult *result, GError **error);
gboolean studio_submitter_is_awaited (StudioSubmitter *self);

/* Stops all grading. A submission fails as cancelled. */
void studio_submitter_stop (StudioSubmitter *self);

/* Checks the current project as it is typed: with the assistant after a short pause, and with the driver after a longer
 * one. It marks the documents, and gives the project its list of problems. The driver's verdict replaces the
 * assistant's for the text that the driver saw. The simulator's findings are added for the text that it saw.
 *
 * "place-wanted" (const Diagnostic *) asks for a place to be shown; only its path, line and column are set.
 * "edited" says that the text of one of the project's sources or headers has changed. */

#pragma once

#include "app/editor/editor.h"
#include "app/editor/live/question.h"
#include "app/project/project.h"

#define STUDIO_TYPE_CHECKER (studio_checker_get_type ())
G_DECLARE_FINAL_TYPE (StudioChecker, studio_checker, STUDIO, CHECKER, GObject)

/* Its owner disposes of it before @editor goes, since each view holds it too. */
StudioChecker *studio_checker_new (StudioEditor *editor);

/* Each may be NULL. */
void studio_checker_set_project (StudioChecker *self, StudioProject *project, StudioDocument *source);
void studio_checker_set_device (StudioChecker *self, const Device *device);

/* Has the edits of @document checked. */
void studio_checker_watch (StudioChecker *self, StudioDocument *document);

/* Finish with question_ask_finish(). */
void studio_checker_ask_async (StudioChecker *self, QuestionTopic topic, const GtkTextIter *place,
                               GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);

/* The marked Diagnostics on the line of @place, each followed by its notes; none from an edit until its check. They and
 * their Problems last until the main loop turns. */
GPtrArray *studio_checker_list_diagnostics (StudioChecker *self, const GtkTextIter *place);
const Problem *studio_checker_find_problem (StudioChecker *self, const Diagnostic *diagnostic);

void studio_checker_go_to_definition (StudioChecker *self, const GtkTextIter *place);

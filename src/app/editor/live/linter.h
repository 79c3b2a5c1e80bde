/* Finds the current project's problems as it is typed: with libclang after a short pause, and with the driver after a
 * longer one. It marks them in the documents, sets the project's list of problems, and tells auto-run of each edit.
 * For text that the driver has built, the driver's messages replace libclang's. For text that has been checked, the
 * findings are added.
 *
 * Signal: "place-wanted" (const Diagnostic *) asks for a place to be shown; only its path, line and column are set. */

#pragma once

#include "app/editor/editor.h"
#include "app/editor/live/query.h"
#include "app/project/project.h"

#define STUDIO_TYPE_LINTER (studio_linter_get_type ())
G_DECLARE_FINAL_TYPE (StudioLinter, studio_linter, STUDIO, LINTER, GObject)

/* Each view holds a reference to the linter, so its owner must dispose of it before @editor is destroyed. */
StudioLinter *studio_linter_new (StudioEditor *editor);

/* Each may be NULL. */
void studio_linter_set_project (StudioLinter *self, StudioProject *project, StudioDocument *source);
void studio_linter_set_device (StudioLinter *self, const Device *device);

/* Looks for problems again after each edit of @document. */
void studio_linter_watch (StudioLinter *self, StudioDocument *document);

/* Asks libclang about @place, with the current project's sources and device. Finish with query_finish(). */
void studio_linter_ask_async (StudioLinter *self, QueryKind kind, const GtkTextIter *place, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data);

/* The marked Diagnostics on the line of @place, each followed by its notes; none between an edit and its analysis.
 * The caller owns the array; its items and their Problems last until the main loop turns. */
GPtrArray *studio_linter_list_diagnostics (StudioLinter *self, const GtkTextIter *place);
const Problem *studio_linter_find_problem (StudioLinter *self, const Diagnostic *diagnostic);

void studio_linter_go_to_definition (StudioLinter *self, const GtkTextIter *place);

/* The open documents, each in a tab.
 *
 * The property "document" is the one in front, or NULL. "closed" (StudioDocument *) follows the closing of a tab.
 * "view-added" (GtkSourceView *) gives each new tab's view, with its document set. */

#pragma once

#include <adwaita.h>

#include "app/editor/document.h"
#include "app/editor/find-bar.h"
#include "engine/result/build.h"

#define STUDIO_TYPE_EDITOR (studio_editor_get_type ())
G_DECLARE_FINAL_TYPE (StudioEditor, studio_editor, STUDIO, EDITOR, AdwBin)

StudioDocument *studio_editor_get_document (StudioEditor *self);

/* The view in front, or NULL. */
GtkSourceView *studio_editor_get_view (StudioEditor *self);
StudioFindBar *studio_editor_get_find_bar (StudioEditor *self);

/* The StudioDocuments, in the order of their tabs. */
GPtrArray *studio_editor_list_documents (StudioEditor *self);

/* The open document that a build of @source, which may be NULL, reads for @path; or NULL. */
StudioDocument *studio_editor_find (StudioEditor *self, StudioDocument *source, const char *path);

/* Brings @document to the front, in a new tab if it has none. */
void studio_editor_show (StudioEditor *self, StudioDocument *document);
void studio_editor_show_place (StudioEditor *self, StudioDocument *document, guint line, guint column);

/* Adds to @unsaved, by path, the text of each open document that a build of @source should read in place of its file.
 */
void studio_editor_collect_unsaved (StudioEditor *self, StudioDocument *source, GHashTable *unsaved);

/* These act on the document in front. */
void studio_editor_close (StudioEditor *self);
void studio_editor_ask_for_line (StudioEditor *self);

/* Asks about each document with unsaved changes. saving_finish() tells whether all may be closed. */
void studio_editor_confirm_quit_async (StudioEditor *self, GAsyncReadyCallback callback, gpointer data);

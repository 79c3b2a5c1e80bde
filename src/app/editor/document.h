/* A text and the file that it belongs to. It keeps the file's encoding and line ends.
 *
 * The property "title" is the file's name, with a dot while there are unsaved changes. "saved" follows each save. */

#pragma once

#include <gtksourceview/gtksource.h>

#define DOCUMENT_MAX_SIZE (16 * 1000 * 1000)

#define STUDIO_TYPE_DOCUMENT (studio_document_get_type ())
G_DECLARE_FINAL_TYPE (StudioDocument, studio_document, STUDIO, DOCUMENT, GtkSourceBuffer)

/* A draft has never been saved. A build takes it to lie at @path, which is also the name that saving suggests. */
StudioDocument *studio_document_new_draft (const char *path, const char *text);

/* Refuses a file that has no local path, since no build could read it. */
gboolean studio_document_check_location (GFile *file, GError **error);

/* @file has a local path. */
void studio_document_load_async (GFile *file, GAsyncReadyCallback callback, gpointer data);
StudioDocument *studio_document_load_finish (GAsyncResult *result, GError **error);

/* Without @overwrite, fails with GTK_SOURCE_FILE_SAVER_ERROR_EXTERNALLY_MODIFIED if its file has changed on disk. */
void studio_document_save_async (StudioDocument *self, GFile *file, gboolean overwrite, GAsyncReadyCallback callback,
                                 gpointer data);
gboolean studio_document_save_finish (StudioDocument *self, GAsyncResult *result, GError **error);

/* Absolute. */
const char *studio_document_get_path (StudioDocument *self);
char *studio_document_get_name (StudioDocument *self);
gboolean studio_document_is_draft (StudioDocument *self);
gboolean studio_document_is_modified (StudioDocument *self);

/* The text, in UTF-8. */
GBytes *studio_document_get_bytes (StudioDocument *self);

/* The place nearest to @line and @column, which count from 1; 0 is the start. */
void studio_document_get_place (StudioDocument *self, guint line, guint column, GtkTextIter *iter);

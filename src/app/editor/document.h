/* The text in an editor tab, and the file that it belongs to. It keeps the file's encoding and line ends.
 *
 * Property: "title" is the file's name, with a dot while the text or its project's experiment has unsaved changes.
 * Signal: "saved" follows each save. */

#pragma once

#include <gtksourceview/gtksource.h>

#include "app/project/project.h"

#define STUDIO_TYPE_DOCUMENT (studio_document_get_type ())
G_DECLARE_FINAL_TYPE (StudioDocument, studio_document, STUDIO, DOCUMENT, GtkSourceBuffer)

/* Read these directly. The document owns them. */
struct _StudioDocument
{
  GtkSourceBuffer parent_instance;

  char *path; /* absolute */
  StudioDiskFile *file;
  StudioProject *project;    /* saved along with the text; NULL for a header */
  gboolean is_draft;         /* it has never been saved */
  gboolean is_placeholder;   /* the file is a binary, and the text only says so: it is never built, stored or saved */
  GHashTable *mark_messages; /* the tooltip of each GtkSourceMark in the gutter */

  /*< private >*/
  GBytes *text;      /* a copy, until the next edit */
  GBytes *saved;     /* the text as it was loaded or saved, or NULL */
  gboolean diverged; /* not the saved text, though GTK takes it to be */
};

/* A build takes the draft to lie at @path, which is also the name that saving suggests. */
StudioDocument *studio_document_new_draft (const char *path, const char *text);

/* Refuses a file that has no local path, since no build could read it. */
gboolean studio_document_check_location (GFile *file, GError **error);

/* @file has a local path. */
void studio_document_load_async (GFile *file, GAsyncReadyCallback callback, gpointer data);
/* Brings back a document from a stored session. Unless it is @modified, @text is what its file held. */
void studio_document_restore_async (const char *path, const FileText *text, gboolean is_draft, gboolean modified,
                                    GAsyncReadyCallback callback, gpointer data);
StudioDocument *studio_document_load_finish (GAsyncResult *result, GError **error);

/* Takes the text that another program has written to its file, as a step that can be undone. */
void studio_document_reload (StudioDocument *self);

/* Without @overwrite, fails with G_IO_ERROR_WRONG_ETAG if its file has changed on disk. */
void studio_document_save_async (StudioDocument *self, GFile *file, gboolean overwrite, GAsyncReadyCallback callback,
                                 gpointer data);
gboolean studio_document_save_finish (StudioDocument *self, GAsyncResult *result, GError **error);

/* The base name, for display. The caller owns it. */
char *studio_document_get_name (StudioDocument *self);

/* Whether closing would lose anything: changed text, changed fields, or a text whose file has gone. */
gboolean studio_document_is_modified (StudioDocument *self);
gboolean studio_document_is_text_modified (StudioDocument *self);

void studio_document_set_project (StudioDocument *self, StudioProject *project);

/* The text, in UTF-8. It is copied only once between edits. */
GBytes *studio_document_get_bytes (StudioDocument *self);

/* The place nearest to @line and @column, which count from 1; 0 is the start. */
void studio_document_get_place (StudioDocument *self, guint line, guint column, GtkTextIter *iter);

/* The cursor's line and, unless that is NULL, its @column. Both count from 1. */
int studio_document_locate_cursor (StudioDocument *self, int *column);

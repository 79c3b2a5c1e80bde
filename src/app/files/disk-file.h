/* The file behind a text that is being edited: it knows what the file held, and notices when that changes.
 *
 * "changed" says that there is other news, or that the file has gone or is back. */

#pragma once

#include "app/files/file-text.h"

/* What to do with a file that holds something unknown. */
typedef enum
{
  CONFLICT_FAIL, /* with G_IO_ERROR_WRONG_ETAG */
  CONFLICT_OVERWRITE,
  CONFLICT_BACK_UP, /* as "name~" */
} Conflict;

#define STUDIO_TYPE_DISK_FILE (studio_disk_file_get_type ())
G_DECLARE_FINAL_TYPE (StudioDiskFile, studio_disk_file, STUDIO, DISK_FILE, GObject)

StudioDiskFile *studio_disk_file_new (void);
void studio_disk_file_watch (StudioDiskFile *self, const char *path);

/* NULL until it is watched or written. */
const char *studio_disk_file_get_path (StudioDiskFile *self);

/* Takes the file to hold what @known describes, which may be the news. */
void studio_disk_file_accept (StudioDiskFile *self, const FileText *known);

/* @text with the format and the checksum that were accepted last. */
FileText *studio_disk_file_describe (StudioDiskFile *self, GBytes *text);

/* What another program has written, until it is accepted; or NULL. */
const FileText *studio_disk_file_get_news (StudioDiskFile *self);

/* Why the file cannot be read any more, such as G_IO_ERROR_NOT_FOUND; or NULL. */
const GError *studio_disk_file_get_loss (StudioDiskFile *self);

/* Changes the encoding of later writes. */
void studio_disk_file_use_utf8 (StudioDiskFile *self);

/* Writes @text, after any earlier write, and watches @path from then on. */
void studio_disk_file_write_async (StudioDiskFile *self, const char *path, GBytes *text, Conflict conflict,
                                   GAsyncReadyCallback callback, gpointer data);
gboolean studio_disk_file_write_finish (StudioDiskFile *self, GAsyncResult *result, GError **error);

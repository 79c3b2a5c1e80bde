/* The file behind a text that is being edited: it knows what the file held, and notices when that changes.
 *
 * Signal: "changed" says that another program has written the file, or that the file has gone or is back. */

#pragma once

#include "app/files/file-text.h"

/* What a write does if another program has changed the file. */
typedef enum
{
  CONFLICT_FAIL, /* with G_IO_ERROR_WRONG_ETAG */
  CONFLICT_OVERWRITE,
  CONFLICT_BACK_UP, /* as "name~" */
} Conflict;

#define STUDIO_TYPE_DISK_FILE (studio_disk_file_get_type ())
G_DECLARE_FINAL_TYPE (StudioDiskFile, studio_disk_file, STUDIO, DISK_FILE, GObject)

/* Read these directly. */
struct _StudioDiskFile
{
  GObject parent_instance;

  char *path;         /* NULL until it is watched or written */
  FileText *external; /* what another program has written, until it is accepted; or NULL */
  GError *read_error; /* why the file cannot be read any more, such as G_IO_ERROR_NOT_FOUND; or NULL */

  /*< private >*/
  char *checksum;
  TextFormat format;

  GFileMonitor *monitor;
  guint settle_timer, poll_timer;
  char *stamp;      /* the file's status at the last look */
  guint generation; /* tells whether a write or a new path has overtaken a look */
  gboolean looking;
  gboolean look_is_due; /* the monitor fired after the last look began */
  GQueue writes;        /* of GTask, with a Job; the first is running */
};

void studio_disk_file_watch (StudioDiskFile *self, const char *path);

/* Records @known as what the file holds, so that it no longer counts as an external change. */
void studio_disk_file_accept (StudioDiskFile *self, const FileText *known);

/* @text with the format and the checksum that were accepted last. */
FileText *studio_disk_file_describe (StudioDiskFile *self, GBytes *text);

/* Changes the encoding of later writes. */
void studio_disk_file_use_utf8 (StudioDiskFile *self);

/* Writes @text, after any earlier write, and watches @path from then on. */
void studio_disk_file_write_async (StudioDiskFile *self, const char *path, GBytes *text, Conflict conflict,
                                   GAsyncReadyCallback callback, gpointer data);
gboolean studio_disk_file_write_finish (StudioDiskFile *self, GAsyncResult *result, GError **error);

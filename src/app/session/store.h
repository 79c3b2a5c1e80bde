/* The stored sessions: a folder for each running copy of the app, which holds a lock on it. docs/formats.md has
 * the format. The functions block, and any thread may call them. */

#pragma once

#include "app/files/file-text.h"

typedef struct
{
  char *path;
  gboolean is_draft, is_current;
  int line, column;

  FileText *text;       /* NULL where the file has it */
  gboolean is_modified; /* the text is not what was loaded */

  gboolean has_experiment;
  char *experiment_path;     /* NULL where it has no file */
  GBytes *saved_experiment;  /* NULL where the experiment is empty, so that all is guessed */
  GBytes *edited_experiment; /* NULL where no field has changed */
} Tab;

/* An empty array of Tab, which it owns. */
GPtrArray *tabs_new (void);

typedef struct Store Store;

Store *store_new (void);
Store *store_ref (Store *self);
void store_unref (Store *self);

/* Takes over the sessions that no running copy holds, and gives their tabs, each file once. They are deleted by the
 * first write. One that cannot be read is left alone, and sets @problem. */
GPtrArray *store_adopt (Store *self, GError **problem);

/* Does nothing if a write with a higher @serial has come first. */
gboolean store_write (Store *self, GPtrArray *tabs, guint serial, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Store, store_unref)

/* Reading and writing files of any size, with no copy on the way. Errors name the file. */

#pragma once

#include "base/storage.h"

typedef struct
{
  int fd;
  char *name; /* for messages */
  gsize size;
} Input;

typedef struct
{
  int fd;
  char *name, *target, *temporary;
  gsize size;    /* so far */
  GString *note; /* where a writer says what the user should know about the file */
} Output;

/* Opens a regular file. */
Input *input_open (const char *path, GError **error);
void input_free (Input *self);

/* Reads exactly @size bytes: a large stretch on several cores. Any thread may call it. */
gboolean input_read (const Input *self, gsize offset, gpointer data, gsize size, GError **error);

/* Like input_read(), into the start of @storage, and faster. */
gboolean input_fill (const Input *self, gsize offset, Storage *storage, gsize size, GError **error);

/* Says whether output_open() can be expected to work, and makes no file. */
gboolean output_check (const char *path, GError **error);

/* Starts a temporary file, which takes the place of @path on output_commit() and is deleted otherwise. */
Output *output_open (const char *path, GError **error);
gboolean output_write (Output *self, gconstpointer data, gsize size, GError **error);
gboolean output_commit (Output *self, GError **error);
void output_free (Output *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Input, input_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Output, output_free)

/* Keeps what a window saves from replacing a file that its experiment needs. A file chooser asks only whether to
 * replace some file, and people answer that from habit. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

/* Protects the files of @project, which may be NULL, in @window and in the windows that it opens. */
void overwriting_set_project (GtkWindow *window, StudioProject *project);

/* Refuses an expected result with a message, and asks about an input. The callback's source is @widget. */
void overwriting_check_async (GtkWidget *widget, GFile *file, GAsyncReadyCallback callback, gpointer data);

/* The file, or NULL if it is not to be written. */
GFile *overwriting_check_finish (GAsyncResult *result);

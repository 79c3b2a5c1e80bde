/* Keeps what a window saves from replacing a file that its experiment needs. A file chooser asks only whether to
 * replace some file, and people answer that from habit. The experiment is that of the window's "project" property, or
 * of its parent window's. */

#pragma once

#include <gtk/gtk.h>

/* Refuses an expected result with a message, and asks about an input. The callback's source is @widget. */
void overwriting_check_async (GtkWidget *widget, GFile *file, GAsyncReadyCallback callback, gpointer data);

/* The file, or NULL if it is not to be written. */
GFile *overwriting_check_finish (GAsyncResult *result);

/* Keeps what a window saves from replacing a file that its experiment needs. A file chooser asks only whether to
 * replace some file, and people answer that from habit. The experiment is that of the window's "project" property, or
 * of its parent window's. */

#pragma once

#include "app/widgets/dialogs.h"

/* Like dialog_choose_file_async(), and finished by dialog_choose_file_finish(). It then refuses the file of an expected
 * result with a message, and asks about that of an input. The answer is NULL if nothing is to be written. */
void overwrite_guard_choose_async (GtkWidget *widget, ChooseKind kind, GFile *suggestion, GAsyncReadyCallback callback,
                                   gpointer data);

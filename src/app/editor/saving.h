/* Saving a document and its experiment, with the dialogs that ask for a name, confirm or report a failure. @parent is
 * any widget in the window. */

#pragma once

#include "app/editor/document.h"

/* Asks for a name where there is none yet, or with @rename. @callback may be NULL. */
void saving_save_async (GtkWidget *parent, StudioDocument *document, gboolean rename, GAsyncReadyCallback callback,
                        gpointer data);

/* Asks whether to save the changes of a document that is about to close, if it has any. */
void saving_confirm_close_async (GtkWidget *parent, StudioDocument *document, GAsyncReadyCallback callback,
                                 gpointer data);

/* Whether the text was saved, or given up by the user. */
gboolean saving_finish (GAsyncResult *result);

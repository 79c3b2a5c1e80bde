/* Asks the Assistant (libclang, in a process of its own) about the text in the editor. The files are read, and the
 * answer is awaited, off the main loop. */

#pragma once

#include <gtk/gtk.h>

#include "engine/assist/assistant.h"
#include "engine/run/request.h"

typedef enum
{
  QUERY_SOURCES,    /* gives the Sources, without asking libclang */
  QUERY_MACROS,     /* gives the Sources, once the driver has said which of the macros that they test it defines */
  QUERY_COMPLETION, /* gives Completions */
  QUERY_HOVER,      /* gives a Hover */
  QUERY_DEFINITION, /* gives a Definition */
} QueryKind;

/* Takes @request. @device may be NULL, and so may @place for the first two. A place in a header that the request's
 * source does not include is looked up in that header alone. */
void query_async (QueryKind kind, Assistant *assistant, Request *request, Device *device, const GtkTextIter *place,
                  GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);

/* The caller owns the answer. It is NULL on any failure, which needs no message: a build reports the same fault. */
gpointer query_finish (GAsyncResult *result);

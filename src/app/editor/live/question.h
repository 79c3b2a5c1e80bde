/* A question to the assistant about the text as it stands. Its files are read, and it is asked, off the main loop. */

#pragma once

#include <gtk/gtk.h>

#include "engine/assist/assistant.h"
#include "engine/run/request.h"

typedef enum
{
  TOPIC_SOURCES,    /* gives the Sources, and needs no helper */
  TOPIC_MACROS,     /* gives them once the driver has told the macros that they test */
  TOPIC_COMPLETION, /* gives Completions */
  TOPIC_HOVER,      /* gives a Hover */
  TOPIC_DEFINITION, /* gives a Definition */
} QuestionTopic;

/* Takes @request. @device may be NULL, and so may @place for the first two. A place in a header that the request's
 * source does not include is looked up in that header alone. */
void question_ask_async (QuestionTopic topic, Assistant *assistant, Request *request, Device *device,
                         const GtkTextIter *place, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer data);

/* NULL where there is no answer, which is never the user's concern: a build reports what is wrong with the files. */
gpointer question_ask_finish (GAsyncResult *result);

/* The answering side of a channel. A helper program's main() gives it a table of Methods; it unpacks each request, runs
 * the method on its lane's thread, and packs the reply. */

#pragma once

#include "protocol/channel.h"

typedef struct
{
  const HelperCall *call;
  gboolean (*serve) (Channel *channel, gpointer request, gpointer reply, GError **error);
} Method;

/* Turns a table of calls into the rows of an array of Methods. */
#define METHOD_ROW(name, ...) { &call_##name, (gpointer) serve_##name },

/* Moves standard input and output to private descriptors, so that nothing else in the process can write to the peer. */
GIOStream *service_take_standard_streams (void);

/* Answers while the default main context runs, and calls @closed when the stream closes. Call it once in a process,
 * and never free the channel. It exits the process on failure. @methods is not copied, and ends with an empty row. */
Channel *service_open (GIOStream *stream, const Method *methods, GCallback closed);

/* Answers until the stream closes, and then exits at once. */
G_NORETURN void service_run (GIOStream *stream, const Method *methods);

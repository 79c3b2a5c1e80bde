/* The serving end of a channel: what a helper program's main() runs. */

#pragma once

#include "protocol/channel.h"

typedef struct
{
  const HelperCall *call;
  gboolean (*serve) (GDBusConnection *channel, gpointer request, gpointer reply, GError **error);
} Method;

/* Turns a table of calls into the rows of an array of Methods. */
#define METHOD_ROW(name, ...) { &call_##name, (gpointer) serve_##name },

/* Moves standard input and output to private descriptors, so that nothing else in the process can write to the peer. */
GIOStream *service_take_standard_streams (void);

/* Answers while the default main context runs, and calls @closed when the stream has. @methods ends with an empty row.
 */
GDBusConnection *service_open (GIOStream *stream, const Method *methods, GCallback closed);

/* Answers until the stream closes, and then exits at once. */
G_NORETURN void service_run (GIOStream *stream, const Method *methods);

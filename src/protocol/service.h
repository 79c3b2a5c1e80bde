/* The serving end of a channel: what a helper program's main() runs. */

#pragma once

#include "protocol/channel.h"

/* Calls in one lane are answered in turn, on that lane's thread. */
typedef enum
{
  LANE_JOBS,
  LANE_QUERIES,
  LANE_SIDE_BY_SIDE, /* but these each get a thread */
  N_LANES
} Lane;

/* Returns the reply's tuple, which may be floating. The types of @parameters have been checked. */
typedef GVariant *(*MethodFunc) (GDBusConnection *channel, GVariant *parameters, GError **error);

typedef struct
{
  const char *name;
  MethodFunc func;
  Lane lane;
} Method;

/* Moves standard input and output to private descriptors, so that nothing else in the process can write to the peer. */
GIOStream *service_take_standard_streams (void);

/* Answers while the default main context runs, and calls @closed when the stream has. @methods ends with an empty row.
 */
GDBusConnection *service_open (GIOStream *stream, const GDBusInterfaceInfo *interface, const Method *methods,
                               GCallback closed);

/* Answers until the stream closes, and then exits at once. */
G_NORETURN void service_run (GIOStream *stream, const GDBusInterfaceInfo *interface, const Method *methods);

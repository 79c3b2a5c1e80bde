/* The far end of a link, which serves relay.xml; and what both ends agree on. */

#pragma once

#include <gio/gio.h>

#define RELAY_GREETING "opcl-relay"

/* It ends no line, so a launcher that holds lines back gives itself away. */
#define RELAY_MARK "."

/* The id of a parcel, and the start of the ids of what a worker sends. */
#define RELAY_PREFIX "%u/"

/* The id of the empty bytes that tell of a worker's death, so that one that died while idle is given no job. */
#define RELAY_OBITUARY "dead %u/"

typedef enum
{
  RELAY_DONE,
  RELAY_REFUSED,
  RELAY_CRASHED,
  RELAY_TIMED_OUT,
  RELAY_STOPPED,
  RELAY_KILLED,
} RelayOutcome;

/* Changes whenever the interfaces do, and with the byte order. */
const char *relay_get_protocol (void);

/* A tuple as "av", since D-Bus has no empty one; and back. @tuple may be NULL, or floating. Both give floating ones. */
GVariant *relay_pack (GVariant *tuple);
GVariant *relay_unpack (GVariant *list);

/* Serves on standard input and output until they close, nothing has been heard for @patience seconds, or it is
 * cancelled. Then it ends its workers, and exits. */
G_NORETURN void relay_run (double patience, GCancellable *cancellable);

/* "opcl relay", which starts workers on another machine and passes the engine's calls on to them; and what it agrees on
 * with the engine. One connection serves all of its workers.
 *
 * Before the channel opens, the relay writes a line with RELAY_GREETING, its protocol and its version, and then
 * RELAY_MARK. Afterwards both sides send heartbeats (channel.h), and give up on a connection that falls silent.
 *
 * Bulk data is sent beforehand as numbered parcels, which the relay keeps until it is told to forget them. What a job
 * sends comes back before the reply, under the worker's number, a slash and the data's own id. */

#pragma once

#include "protocol/message.h"

#define RELAY_GREETING "opcl-relay"

/* It ends no line, so a launcher that holds lines back gives itself away. */
#define RELAY_MARK "."

/* The id of a parcel, and the start of the ids of what a worker sends. */
#define RELAY_PREFIX "%u/"

/* The id of the empty bytes that tell of a worker's death, so that one that died while idle is given no job. */
#define RELAY_DEATH_NOTICE "dead %u/"

typedef enum
{
  RELAY_DONE,
  RELAY_REFUSED,
  RELAY_CRASHED,
  RELAY_TIMED_OUT,
  RELAY_STOPPED,
  RELAY_KILLED,
} RelayOutcome;

typedef struct
{
  guint parcel;
  char *id; /* under which it reaches the worker */
} ParcelDelivery;
MESSAGE (ParcelDelivery, FIELD (parcel), FIELD (id))

/* A worker is started when its number is first used. The relay keeps the time, so that a slow network does not count
 * against a kernel. */
typedef struct
{
  guint worker;
  char *name;        /* of one of the calls in worker-calls.h */
  GVariant *request; /* packed */
  gboolean is_job;
  double timeout;
  LIST_OF (ParcelDelivery) deliver;
  LIST_OF (guint) forget;
} RelayRequest;
MESSAGE (RelayRequest, FIELD (worker), FIELD (name), FIELD (request, .variant_type = "v"), FLAG (is_job),
         FIELD (timeout), STRUCTS (deliver, ParcelDelivery), LIST (forget))

typedef struct
{
  RelayOutcome outcome;
  GVariant *reply;            /* packed */
  char *message, *last_words; /* of a failure */
} RelayReply;
MESSAGE (RelayReply, FIELD (outcome), FIELD (reply, .variant_type = "v"), FIELD (message), FIELD (last_words))

/* The worker's number is not used again, and after the reply nothing more comes from it. */
typedef struct
{
  guint worker;
} EndRequest;
MESSAGE (EndRequest, FIELD (worker))

DECLARE_CALL (forward, RelayRequest, RelayReply, LANE_PARALLEL)
DECLARE_CALL (end_worker, EndRequest, EmptyMessage, LANE_PARALLEL)

/* Changes whenever the messages do, and with the byte order. */
const char *relay_get_protocol (void);

/* Serves on standard input and output until they close, nothing has been heard for @patience seconds, or it is
 * cancelled. Then it ends its workers, and exits. */
G_NORETURN void relay_run (double patience, GCancellable *cancellable);

/* The simulator's reports, with its addresses and file names turned into the user's. */

#pragma once

#include "engine/result/result.h"

typedef enum
{
  TOPIC_READ,
  TOPIC_WRITE,
  TOPIC_INDEX, /* past the end of an array whose size is in the source */
  TOPIC_READ_WRITE_RACE,
  TOPIC_WRITE_WRITE_RACE,
  TOPIC_BARRIER,
  TOPIC_COPY,
  TOPIC_UNSET_VALUE,
  TOPIC_UNSET_BRANCH,
  TOPIC_UNSET_ADDRESS,
  TOPIC_UNALIGNED,
  TOPIC_NO_WAIT,
  TOPIC_UNKNOWN,
  TOPIC_FATAL, /* the simulator's own failure */
} Topic;

typedef struct
{
  Topic topic;
  FindingKind kind;
  char *heading, *kernel, *detail; /* in the simulator's words */
  guint64 count;
  Place place, other;
  gboolean copies_struct;

  /* The memory concerned, as far as that is known. */
  gboolean is_null, has_index;
  char *array;
  const ElementType *type;
  gint64 index;
  guint64 length; /* in elements; 0 where unknown */
} SimulatorReport;

/* Gives an array of SimulatorReport. @account is the log of a SimulatorReply (protocol/worker-calls.h). */
GArray *reports_read (GVariant *account, const Plan *plan);

/* What a finding is made from. */
#pragma once

#include "engine/check/records.h"

/* An event, and what it has to be seen with. */
typedef struct
{
  const Plan *plan;
  const Rewritten *rewritten;
  const Event *event;
  const Event *partner; /* of a race: the other access, with its own site in details[0]; or NULL */
  guint kinds;          /* of a race: all kinds of access that have met at its two lines */
  gboolean both_write;  /* and whether two writes are among those meetings */
} Evidence;

/* The event's object, as the user knows it. */
typedef struct
{
  const char *name;
  guint space;
  guint64 element_size, size; /* in bytes */
  guint64 columns;            /* 0 where it has no rows */
  gboolean is_array, is_null;
  const PlanBuffer *buffer; /* or NULL */
} Memory;

/* How often the places in a source ran, as a check counts them on request. */
#pragma once

#include "protocol/rewrite-messages.h"

typedef struct
{
  const Site *site; /* an access, a call of a built-in, or a loop */
  guint64 count;
} SiteCount;

/* Passes through loops, in all launches of one step. */
typedef struct
{
  guint64 passes;  /* by all work-items */
  guint64 busiest; /* by one of them in one launch, at most */
} StepCount;

typedef struct
{
  Rewritten *rewritten; /* has the sites */
  GArray *sites;        /* of SiteCount: those that ran */
  GArray *steps;        /* of StepCount, in the plan's order */
} Counts;

/* An empty one. */
Counts *counts_new (Rewritten *rewritten);
void counts_free (Counts *self);

/* What is said of an event, in the user's own names. */
#pragma once

#include "engine/check/records.h"

/* An event, and what it has to be seen with. */
typedef struct
{
  const Plan *plan;
  const Rewritten *rewritten;
  const Event *event;
  const Event *partner; /* of a race: the other access, with its own site in details[0]; or NULL */
  guint kinds;          /* of a race: all kinds of access at its two lines */
  gboolean both_write;  /* and whether two writes have met there */
} Evidence;

Finding wording_make_finding (const Evidence *evidence);

/* Sentences on what a check could not look at: a gap, and an event of the kind OPCL_UNCHECKED. */
char *wording_describe_gap (const Gap *gap);
char *wording_describe_unchecked (const Site *site);

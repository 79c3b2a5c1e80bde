/* What is said of an event, in the user's own names. */
#pragma once

#include "engine/check/evidence.h"

Finding wording_make_finding (const Evidence *evidence);

/* Sentences on what a check could not look at: a gap, and an event of the kind OPCL_UNCHECKED. */
char *wording_describe_gap (const Gap *gap);
char *wording_describe_unchecked (const Site *site);

/* What an answer must use, and what it must not. */

#pragma once

#include "engine/lesson/census.h"

typedef struct
{
  GBytes *text;
  const Census *census, *model; /* the answer's and the solution's, for the same case */
  gboolean needs_barriers;      /* it goes wrong without them */
} Evidence;

/* NULL if the answer meets one of a lesson's "uses"; otherwise the sentences that say so. */
char *requirements_judge (const char *use, const Evidence *evidence);

/* Refuses a text that is too long, that reaches for another file, or that would blind the census. */
gboolean requirements_check_text (GBytes *text, GError **error);

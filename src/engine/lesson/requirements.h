/* Checks that a student's answer uses what the lesson's "uses" key lists, such as local memory or a barrier, and that
 * its text is safe to grade. */

#pragma once

#include "engine/lesson/run-counts.h"

typedef struct
{
  GBytes *text;
  const RunCounts *counts, *model; /* the answer's and the solution's, for the same case */
  gboolean needs_barriers;         /* it goes wrong without them */
} Evidence;

/* NULL if the answer meets one of a lesson's "uses"; otherwise the sentences that say so. */
char *requirements_judge (const char *use, const Evidence *evidence);

/* Refuses a text that is too long, that reaches for another file, or that would defeat the counting of loops. */
gboolean requirements_check_text (GBytes *text, GError **error);

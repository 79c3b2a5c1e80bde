/* Checks that a student's answer uses what the lesson's "uses" key lists, such as local memory or a barrier, and that
 * its text is safe to grade. It goes by the counts of a check, since in the text, code that never runs would count too.
 */

#pragma once

#include "engine/result/result.h"

/* How a check is made stricter, to see what an answer that passes it relies on. */
typedef enum
{
  CHECK_AS_USUAL,
  CHECK_WITHOUT_BARRIERS,
  CHECK_WITHOUT_EQUAL_WRITES,
} Strictness;

typedef struct
{
  GBytes *text;
  const Result *answer, *model; /* of the answer and the solution, for the same case */

  /* Checks the answer again, and tells whether it has a race then. */
  gboolean (*races) (Strictness strictness, gconstpointer data);
  gconstpointer data;
} Evidence;

/* NULL if the answer meets one of a lesson's "uses"; otherwise the sentences that say so. */
char *requirements_judge (const char *use, const Evidence *evidence);

/* Refuses a text that is too long, or that reaches for another file. */
gboolean requirements_check_text (GBytes *text, GError **error);

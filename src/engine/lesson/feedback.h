/* Tells a student why an answer failed. */

#pragma once

#include "engine/result/result.h"

typedef struct
{
  gboolean passed;
  char *message;  /* for the student: a few lines with the smallest failing case, what was expected and what came */
  guint line;     /* of the answer, from 1, that the message is about; or 0 */
  guint n_passed; /* of the lesson's cases */
} Grade;

/* Compares the @answer's run of a case with the solution's, @model, in the buffers that @referred names and in those
 * with expectations of their own. On failure, sets the message and the line of @grade. */
gboolean feedback_judge_case (Grade *grade, const char *settings, const Result *answer, const Result *model,
                              const char *const *referred);

/* The first errors of a failed build, or else the result's error. @line may be NULL. */
char *feedback_describe_error (const Result *result, guint *line);

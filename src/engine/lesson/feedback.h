/* Tells a student why an answer failed. */

#pragma once

#include "engine/lesson/model.h"

typedef struct
{
  gboolean passed;
  char *message;  /* for the student: a few lines with the smallest failing case, what was expected and what came */
  guint line;     /* of the answer, from 1, that the message is about; or 0 */
  guint n_passed; /* of the lesson's cases */
} Grade;

/* Compares the check of an @answer with the @model of the same case. On failure, sets the message and the line of
 * @grade. */
gboolean feedback_judge_case (Grade *grade, const char *settings, const Result *answer, const Model *model);

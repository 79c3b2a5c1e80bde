/* Tells a student why an answer failed. */

#pragma once

#include "engine/lesson/grading.h"

/* Compares the @answer's run of a case with the @model's, in the buffers that are @referred to it and in those with
 * expectations of their own. On failure, sets the message and the line of @grade. */
gboolean feedback_judge_case (Grade *grade, const char *settings, const Result *answer, const Result *model,
                              const char *const *referred);

/* The first errors of a failed build, or else the result's error. @line may be NULL. */
char *feedback_describe_error (const Result *result, guint *line);

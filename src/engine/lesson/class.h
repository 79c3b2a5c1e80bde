/* Grades many files side by side, and checks a lesson itself. */

#pragma once

#include "engine/lesson/grading.h"

typedef struct
{
  const Lesson *lesson;
  guint32 seed;
  guint jobs;
  double timeout;
} Marking;

/* With a fresh seed, and the default jobs and timeout. */
Marking class_make_marking (const Lesson *lesson);

/* A Grade for each of @paths, in their order. A file that cannot be read fails, and counts in @n_unread. */
GPtrArray *class_grade (const Marking *marking, const char *const *paths, Engine *engine, guint *n_unread,
                        GCancellable *cancellable, GError **error);

/* Fails unless the lesson's solution passes and its starter does not. Returns what a student is told of the starter. */
char *class_verify (const Marking *marking, Engine *engine, GCancellable *cancellable, GError **error);

/* A table with the columns file, passed, seed and message. A spreadsheet takes no cell of it for a formula. */
char *class_to_csv (const Marking *marking, const char *const *paths, const GPtrArray *grades);

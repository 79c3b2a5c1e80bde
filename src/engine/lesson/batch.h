/* For teachers: finds a class's answers, grades them in parallel, and verifies a lesson itself. */

#pragma once

#include "engine/lesson/grading.h"

typedef struct
{
  const Lesson *lesson;
  guint jobs;
  GradingOptions grading;
} BatchOptions;

/* With a fresh seed, and the default jobs and timeout. It grades only in confinement. */
BatchOptions batch_default_options (const Lesson *lesson);

/* A Grade for each of @paths, in their order. A file that cannot be read fails, and counts in @n_unread. */
GPtrArray *batch_grade (const BatchOptions *options, const char *const *paths, Engine *engine, guint *n_unread,
                        GCancellable *cancellable, GError **error);

/* Fails unless the lesson's solution passes and its starter does not. Returns what a student is told of the starter. */
char *batch_verify (const BatchOptions *options, Engine *engine, GCancellable *cancellable, GError **error);

/* A table with the columns file, passed, seed and message. A spreadsheet takes no cell of it for a formula. */
char *batch_to_csv (const BatchOptions *options, const char *const *paths, const GPtrArray *grades);

/* @paths, with each folder replaced by its answers. A file directly in it is an answer whatever its name, unless it is
 * hidden or of a kind that comes along with one. A folder in it gives its .cl files, at any depth. A folder without an
 * answer is listed itself, so that no student goes missing. */
GStrv batch_find_answers (const char *const *paths);

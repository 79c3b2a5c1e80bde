/* Marks answers to a lesson. Each is checked with each of the lesson's cases, in a confined worker, and its buffers are
 * compared with the solution's in this process. */

#pragma once

#include "engine/lesson/feedback.h"

/* Seconds for one case. */
#define GRADING_DEFAULT_TIMEOUT 5.0

typedef struct
{
  guint32 seed; /* the same one gives the same inputs */
  double timeout;
  gboolean may_go_unconfined; /* where workers cannot be confined */
  gboolean stays_warm;        /* the worker serves the next answer too, so both must be the same person's */
} GradingOptions;

void grade_free (Grade *self);

/* Keeps what a lesson's answers share, such as the solution's results. Making one starts nothing. Several threads may
 * grade at once. */
typedef struct Grader Grader;

Grader *grader_new (Engine *engine, const Lesson *lesson);
void grader_free (Grader *self);

/* Blocks. Fails only where the answer is not to blame: the lesson is faulty, there is no CPU device, it was cancelled,
 * or with FAULT_UNCONFINED. */
Grade *grader_grade (Grader *self, GBytes *answer, const GradingOptions *options, GCancellable *cancellable,
                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Grade, grade_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Grader, grader_free)

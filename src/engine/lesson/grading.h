/* Marks answers to a lesson. They run only on the simulator, with each of the lesson's cases and with fresh inputs. */

#pragma once

#include "engine/lesson/feedback.h"
#include "engine/lesson/lesson.h"
#include "engine/run/request.h"

/* Seconds for one case on the simulator. */
#define GRADING_DEFAULT_TIMEOUT 5.0

void grade_free (Grade *self);

/* Workers of its own, which stay warm from one answer to the next. Making one starts nothing. One thread uses it at a
 * time. */
typedef struct Grader Grader;

Grader *grader_new (Engine *engine, double timeout);
void grader_free (Grader *self);

/* Blocks. The same @seed gives the same inputs. Fails only where the answer is not to blame: the lesson is faulty,
 * there is no simulator, or it was cancelled. */
Grade *grader_grade (Grader *self, const Lesson *lesson, GBytes *answer, guint32 seed, GCancellable *cancellable,
                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Grade, grade_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Grader, grader_free)

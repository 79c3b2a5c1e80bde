/* The experiments that an answer is tried with. */

#pragma once

#include "engine/lesson/lesson.h"

/* The source that they name, which exists only in a request. */
#define CASES_SOURCE "your-answer.cl"

/* The lesson's experiment with the params of one case, and with random inputs that follow from @seed. */
Experiment *cases_make_experiment (const Lesson *lesson, guint place, guint32 seed, GError **error);

/* Takes the expectations that the solution's own result answers out of @experiment, and returns those buffers' names.
 * The simulator gives that result in a fraction of the time that a real driver takes to compile it. */
GStrv cases_take_references (Experiment *experiment);

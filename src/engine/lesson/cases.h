/* A case is one set of params, such as "n=257,group=16", with which a student's answer to a lesson is graded. */

#pragma once

#include "engine/experiment/experiment.h"

/* The source that a case's experiment names. It is no file: the request carries its text. */
#define CASES_SOURCE "your-answer.cl"

/* A copy of the @lesson's experiment with the params in @settings. Its random inputs follow from @seed and @place. */
Experiment *cases_make_experiment (const Experiment *lesson, const char *settings, guint place, guint32 seed,
                                   GError **error);

/* Removes each "expect=reference" that means the lesson's solution, and returns those buffers' names. The grader then
 * runs the solution on the simulator, which is much quicker than having a real driver compile it. */
GStrv cases_take_references (Experiment *experiment);

/* A case is one set of params, such as "n=257,group=16", with which a student's answer to a lesson is graded. */

#pragma once

#include "engine/run/request.h"

/* A copy of the @lesson's experiment with the params in @settings. Its random inputs follow from @seed and @place. */
Experiment *cases_make_experiment (const Experiment *lesson, const char *settings, guint place, guint32 seed,
                                   GError **error);

/* Removes each "expect=reference" that means the lesson's solution, and returns those buffers' names. The solution's
 * own check gives their values. */
GStrv cases_take_references (Experiment *experiment);

/* For a check of @text, which is an answer or the solution, in a case's @experiment. */
Request *cases_make_request (const Experiment *experiment, GBytes *text, Device *device, double timeout);

/* For the result of such a request: the first errors of a failed build, or else its error. @line may be NULL. */
char *cases_describe_error (const Result *result, guint *line);

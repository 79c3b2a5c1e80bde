/* Turns an experiment into the one that computes its reference. */

#pragma once

#include "engine/result/plan.h"

/* @experiment with the reference's sources and options, and no expectations. Its steps become the one that runs
 * @kernel, unless that is NULL; else its [reference] groups, if it has any; else they stay. */
Experiment *reference_steps_derive (const Experiment *experiment, const char *kernel, GError **error);

/* Gives the steps of @reference, whose kernels are in @build, the global size and the arguments that they leave out:
 * those of the same name in @plan, which was made from @experiment. */
gboolean reference_steps_inherit (Experiment *reference, const Build *build, const Experiment *experiment,
                                  const Plan *plan, GError **error);

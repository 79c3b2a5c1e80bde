/* Guesses the sizes and arguments that an experiment leaves out. */

#pragma once

#include "engine/plan/sizes.h"

/* Fills in the step's global and local size where they are not set. */
void guess_ranges (const Device *device, const Usage *usage, const Sizes *sizes, PlanStep *step);

/* Guesses a local size by a fixed rule, rather than leaving it to the driver, so that devices agree. */
void guess_group (const Device *device, PlanStep *step);

/* A spec for the parameter at @position, whose type is known, once the step has its ranges. */
char *guess_argument (const PlanStep *step, guint position, const Sizes *sizes);

/* The two that follow repeat what was guessed for @model, which may be NULL, so that two results can be compared. */
void guess_group_like (const Usage *usage, PlanStep *step, const PlanStep *model);

/* NULL where @model has no guess for a parameter of this name and type. */
char *guess_argument_like (const PlanStep *step, guint position, const PlanStep *model);

/* Signs that an experiment does not say what its author meant, though it could run. */

#pragma once

#include "engine/plan/planner.h"

/* Adds warnings about a step that has all its arguments: a range with its sides exchanged, or packed 3-vectors. */
void mistakes_warn (Plan *plan, const PlanStep *step);

/* Refuses a param or a buffer that nothing uses, where a parameter of nearly that name had to be guessed. */
gboolean mistakes_check (Planner *planner, GError **error);

/* The right answer as a plain kernel computes it from the same inputs.
 *
 * It runs in a worker of its own, never on the simulator. Its last result is kept for as long as its sources, launches
 * and inputs stay the same, so that many variants of a kernel are judged by one run. */

#pragma once

#include "engine/plan/planner.h"

/* Whether the expectation @text is "reference" or "reference:KERNEL", rather than a spec. */
gboolean reference_is_named (const char *text);

/* Gives @buffer, of the planner's plan, its expected values. A plan that nobody asked for, or that ends early, gets
 * none and launches nothing. */
gboolean reference_expect (Planner *planner, const char *text, PlanBuffer *buffer, GError **error);

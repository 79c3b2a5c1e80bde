/* Plans the [loop] groups of an experiment. */

#pragma once

#include "engine/plan/planner.h"

/* The names of the experiment's steps in the order in which they run: a loop's steps stand together, where the first of
 * them does. Adds the loops to the plan, each with no more than its name and its steps' places. */
GStrv loops_order_steps (Planner *planner, GError **error);

/* Completes the plan's loops, once it has all of its steps as they are in their first pass. */
gboolean loops_complete (Planner *planner, GError **error);

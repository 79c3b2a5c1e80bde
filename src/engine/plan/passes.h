/* A pass is one iteration of a [loop]. This works out, for each, the ranges and values that depend on its index. */

#pragma once

#include "engine/plan/planner.h"

/* Sets how many passes are planned, and gives each of the loop's steps that changes from pass to pass its table. */
gboolean passes_tabulate (Planner *planner, PlanLoop *loop, GError **error);

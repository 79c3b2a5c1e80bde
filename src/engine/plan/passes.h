/* Works out the ranges and values that follow a loop's index, for each pass. */

#pragma once

#include "engine/plan/planner.h"

/* Sets how many passes are planned, and gives each of the loop's steps that changes from pass to pass its table. */
gboolean passes_tabulate (Planner *planner, PlanLoop *loop, GError **error);

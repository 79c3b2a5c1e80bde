/* Turns an experiment and its build into a plan: binds each step's arguments, guesses what is missing, and checks the
 * sizes against the device's limits. */

#pragma once

#include "engine/plan/planner.h"

gboolean planning_fill (Planner *planner, GError **error);

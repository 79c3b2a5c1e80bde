/* Turns an experiment and its build into a plan. */

#pragma once

#include "engine/run/inputs.h"
#include "engine/run/plan.h"

typedef struct
{
  const Experiment *experiment;
  const Device *device;
  Inputs *inputs;
  GPtrArray *watched; /* gets the paths of the data files */
  Plan *plan;         /* empty at first */
} Planner;

gboolean planner_fill (Planner *self, GError **error);

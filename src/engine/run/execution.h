/* Has a worker carry out a plan. */

#pragma once

#include "engine/run/inputs.h"
#include "engine/run/result.h"

/* Fills in the rest of @result, which has its device and plan. Findings are no failure here. */
gboolean execution_run (Helper *worker, Inputs *inputs, Result *result, double timeout, GCancellable *cancellable,
                        GError **error);

/* Has a worker carry out a plan: sends it the inputs, makes the call, and reads buffers, times and failures into the
 * Result. */

#pragma once

#include "engine/run/caches.h"
#include "engine/run/request.h"

/* Fills in the rest of @result, which has its device and plan. Findings are no failure here. */
gboolean execution_run (Helper *worker, Caches *caches, Result *result, const Request *request,
                        GCancellable *cancellable, GError **error);

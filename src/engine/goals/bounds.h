/* The check of bounds that follows a run. The run's buffers and times are those of the user's own kernels; its plan is
 * then run once more with GOAL_BOUNDS, for the verdict alone. */

#pragma once

#include "engine/run/request.h"

typedef enum
{
  BOUNDS_ON_SIBLING,     /* has a worker of its own, so that ending the check costs the next run nothing */
  BOUNDS_ON_SAME_WORKER, /* starts sooner, where no run follows */
} BoundsWorker;

/* Whether @run is of GOAL_RUN, has no verdict on its bounds yet, and either finished or crashed in a kernel. */
gboolean bounds_are_due (const Result *run);

/* Gives @run, which @request made, with its bounds, findings, error and what is unchecked brought up to date; or @run
 * itself, unless it is due. Blocks for a few seconds at most. A check that would take long, fails or is cancelled
 * leaves the run's own outcome as it was, and says why it is unchecked. */
Result *bounds_check (Result *run, const Request *request, Engine *engine, BoundsWorker worker,
                      GCancellable *cancellable);

/* The same without a check. @reason is a sentence. */
Result *bounds_leave_out (Result *run, const char *reason);

/* "clean", "faulty" or "unchecked", untranslated. */
const char *bounds_get_name (Bounds bounds);

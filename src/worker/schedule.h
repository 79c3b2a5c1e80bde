/* Launches a run's steps in their order, with its loops, and times them. */

#pragma once

#include "worker/steps.h"

/* @steps are Steps and @buffers GuardedBuffers; @loops are as worker.xml has them. Adds "ms" and "passes" to @reply or,
 * after a failure, "step" and "running". */
gboolean schedule_run (GPtrArray *steps, GVariant *loops, GPtrArray *buffers, GVariantDict *reply, GError **error);

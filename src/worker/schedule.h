/* Launches a run's steps in their order, with its loops, and times them. */

#pragma once

#include "worker/steps.h"

/* @steps are Steps and @buffers GuardedBuffers. Sets the times and the passes in @reply, or which launch has failed. */
gboolean schedule_run (const RunRequest *request, GPtrArray *steps, GPtrArray *buffers, RunReply *reply,
                       GError **error);

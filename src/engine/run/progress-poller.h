/* Asks a simulator's worker for its reports a few times a second during a run. That gives progress, and saves what it
 * has found in case of a timeout or a crash. */

#pragma once

#include "engine/run/request.h"

typedef struct ProgressPoller ProgressPoller;

ProgressPoller *progress_poller_start (Helper *worker, const Request *request);

/* Frees it, and gives the log of the last SimulatorReply, or NULL. */
GVariant *progress_poller_end (ProgressPoller *self);

/* Looks in on a simulator while it runs: to tell of progress, and so that what it has found outlives a timeout or a
 * crash. */

#pragma once

#include "engine/run/request.h"

typedef struct ProgressPoller ProgressPoller;

ProgressPoller *progress_poller_start (Helper *worker, const Request *request);

/* Frees it, and gives the simulator's account as it was last seen, or NULL. */
GVariant *progress_poller_end (ProgressPoller *self);

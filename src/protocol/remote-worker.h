/* A Helper that stands for a worker on another machine. Its calls and data go through a Link to the relay there. */

#pragma once

#include "protocol/link.h"

#define OPCL_TYPE_REMOTE_WORKER (remote_worker_get_type ())
G_DECLARE_FINAL_TYPE (RemoteWorker, remote_worker, OPCL, REMOTE_WORKER, Helper)

/* It is started by its first call, which saves a round trip. */
Helper *remote_worker_new (Link *link, GError **error);

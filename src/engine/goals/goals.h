/* Performs a request, whatever its goal. The goals are listed in engine/result/goal.h. */

#pragma once

#include "engine/run/request.h"

/* Blocks, and always gives a result, with as much as was reached. Cancelling ends the worker, if it is busy with this
 * request. */
Result *request_perform (const Request *request, Engine *engine, GCancellable *cancellable);

/* For one of many runs that nobody watches: it gets a second try if the worker was killed from outside. */
Result *request_perform_unattended (const Request *request, Engine *engine, GCancellable *cancellable);

/* Runs an experiment on the simulator, which sees races, invalid accesses and uninitialised values. */

#pragma once

#include "engine/run/request.h"

/* Like request_perform(), for GOAL_CHECK. The simulator stays warm between calls.
 *
 * The result's error is FAULT_KERNEL if there are findings, and FAULT_REQUEST where the simulator is missing, has too
 * little memory or cannot run the kernel. Its notes say what was left unchecked. If the request is @on a simulator,
 * that one's workers are used, so that checks can run side by side. */
Result *check_perform (const Request *request, Engine *engine, GCancellable *cancellable);

/* Says why a run did not reach its end, and names a cause only where there is evidence of it. */

#pragma once

#include "engine/result/result.h"
#include "protocol/helper.h"

/* For a worker that crashed, was too slow or was stopped, as @failure tells. */
void failure_explain_end (Result *result, Helper *worker, const GError *failure, double timeout, GError **error);

/* Fails if the driver did, as the worker's @failure tells. */
gboolean failure_check_status (Result *result, const RunFailure *failure, GError **error);

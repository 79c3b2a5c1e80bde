/* What a device allows of a launch, checked before the driver can answer with a bare number. */

#pragma once

#include "engine/result/plan.h"

/* The largest legal work-group of at most @most work-items for the step's global size; the squarest among equals. */
Range launch_limits_find_group (const Device *device, const PlanStep *step, gsize most);

/* The global size, the local size and the offset. */
gboolean launch_limits_check_ranges (const Device *device, const Plan *plan, const PlanStep *step, GError **error);

/* Local and constant memory, and the size of all buffers together. */
gboolean launch_limits_check_memory (const Device *device, const Plan *plan, const PlanStep *step, GError **error);

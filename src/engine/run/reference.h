/* Computes a buffer's right answer with a plain kernel, from the same inputs.
 *
 * It runs in a worker of its own, never on the simulator. Its last results are kept for as long as its sources,
 * launches and inputs stay the same, so that many variants of a kernel are judged by one run. */

#pragma once

#include "engine/run/job.h"

/* A ReferenceFunc, whose data is a Job. It sets nothing if job_may_compute() is FALSE or the plan ends early. */
gboolean reference_expect (gpointer data, const Plan *plan, const char *kernel, PlanBuffer *buffer, GError **error);

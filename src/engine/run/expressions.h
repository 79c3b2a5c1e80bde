/* Makes the data of expr: specs, by running a kernel on a worker of its own. */

#pragma once

#include "engine/run/job.h"

/* A device to compute data on for @job: this machine's CPU, or else the job's own unless that is the simulator. */
Device *expressions_find_device (const Job *job, GError **error);

/* An EvaluateFunc, whose data is a Job. If job_may_compute() is FALSE, it only checks the text, and gives zeros. */
Array *expressions_evaluate (gpointer job, const Spec *spec, const ElementType *type, const ReadOptions *options,
                             GError **error);

/* Runs a plan with probes, as often as it takes, and reads the findings into the job's result. */
#pragma once

#include "engine/run/job.h"

/* The job has its plan and its worker. With @all it looks for every kind of fault, and otherwise for bounds. Gives
 * FALSE with the result's error where the run failed; findings are no failure here. @has_run is FALSE where the program
 * cannot be checked at all, and the result then says why. */
gboolean checker_run (Job *job, gboolean all, gboolean *has_run);

/* How much text a worker sends back. */

#pragma once

/* Of what kernels print in one run, and of the simulator's log. */
#define OUTPUT_LIMIT (4UL << 20)

#define BUILD_LOG_LIMIT (4UL << 20)

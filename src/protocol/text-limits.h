/* How much text a worker sends back. */

#pragma once

/* Of what kernels print in one run. */
#define OUTPUT_LIMIT (4UL << 20)

#define BUILD_LOG_LIMIT (4UL << 20)

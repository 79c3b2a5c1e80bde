/* How fast kernels read memory, in GB/s. */

#pragma once

#include "worker/bench/setup.h"

void memory_append_source (const BenchSetup *setup, GString *source);
gboolean memory_measure_global (BenchSetup *setup, guint unused, Reading *reading, GError **error);
gboolean memory_measure_local (BenchSetup *setup, guint unused, Reading *reading, GError **error);

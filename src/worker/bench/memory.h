/* How fast kernels read memory, in GB/s. */

#pragma once

#include "worker/bench/rig.h"

void memory_append_source (const Rig *rig, GString *source);
gboolean memory_measure_global (Rig *rig, guint unused, Reading *reading, GError **error);
gboolean memory_measure_local (Rig *rig, guint unused, Reading *reading, GError **error);

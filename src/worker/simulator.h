/* What a worker does only for Oclgrind: it sets it up, and listens to its log. */

#pragma once

#include <gio/gio.h>

/* Call it once the environment is complete, and before the driver loads. */
gboolean simulator_set_up (GError **error);
gboolean simulator_is_set_up (void);

/* @buffers are the run's GuardedBuffers. With @partial, only the first and the last group of each launch run. */
void simulator_begin_run (GPtrArray *buffers, gboolean partial);

/* What it has reported in this run, as a SimulatorReply holds it. */
GVariant *simulator_end_run (void);

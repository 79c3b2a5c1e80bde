/* The simulator's workers that have its checks turned on. They stay warm as long as the simulator's own supervisor. */

#pragma once

#include "engine/devices/engine.h"

/* The device that looks for races and, with @uninitialized, for uninitialised values. It is a sibling of @near if that
 * is a simulator, and otherwise of the engine's. Says how to install one where there is none. */
Device *simulators_get (Engine *engine, const Device *near, gboolean uninitialized, GCancellable *cancellable,
                        GError **error);

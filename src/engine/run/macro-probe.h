/* Asks a device's compiler which macros it defines, by running a tiny kernel on a worker of its own. So it neither
 * waits for a run nor disturbs one. The answers go to assist/known-macros.h, and no name is asked for twice. */

#pragma once

#include "engine/assist/known-macros.h"

/* Asks about @names, and returns whether anything was learnt. If they @are_tested by an #if, Clang will undefine those
 * that the driver lacks. A driver that fails to answer is no error: Clang then keeps its own macros. */
gboolean macro_probe_ask (const Device *device, const Sources *sources, const char *const *names, gboolean are_tested,
                          GCancellable *cancellable);

/* Asks about every macro that an #if or its like tests in @sources. */
void macro_probe_ask_tested (const Device *device, const Sources *sources, GCancellable *cancellable);

/* Whether the driver has answered for all of @names. */
gboolean macro_probe_knows (const Device *device, const Sources *sources, const char *const *names);

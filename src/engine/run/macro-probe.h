/* Asks a device's compiler which macros it defines, by running a tiny kernel on a worker of its own. So it neither
 * waits for a run nor disturbs one. The answers go to assist/known-macros.h, and no name is asked for twice. */

#pragma once

#include "engine/assist/known-macros.h"

/* Where the names @are_tested by an #if, Clang also drops those that the driver lacks. Tells whether anything was
 * learnt. A driver that fails to answer is no error: Clang then keeps its own macros. */
gboolean macro_probe_ask (const Device *device, const Sources *sources, const char *const *names, gboolean are_tested,
                          GCancellable *cancellable);

/* Asks for all that @sources test. */
void macro_probe_ask_tested (const Device *device, const Sources *sources, GCancellable *cancellable);

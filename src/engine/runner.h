/* Performs requests away from the main loop: one runs, one waits, and a newer one replaces the one that waits.
 *
 * The signal "finished" (Request *request, Result *result) is emitted for each request that ran, also after Stop, but
 * not for one that was ended by a request that overtakes it. */

#pragma once

#include "engine/run/request.h"

#define OPCL_TYPE_RUNNER (runner_get_type ())
G_DECLARE_FINAL_TYPE (Runner, runner, OPCL, RUNNER, GObject)

Runner *runner_new (Engine *engine);

/* Takes @request. One that @overtakes ends an older request that keeps it waiting for more than half a second. */
void runner_submit (Runner *self, Request *request, gboolean overtakes);

/* Drops the request that waits, and ends the one that runs and any check of bounds. */
void runner_stop (Runner *self);

/* While this is on, bounds_check() follows each result that is due for it. The signal "checked" (Result *run, Result
 * *checked) then comes once for each, some time after its "finished". A request that launches kernels ends the check,
 * whose result is then unchecked; any other request goes on beside it. */
void runner_set_checks_bounds (Runner *self, gboolean checks_bounds);

/* Ends the check of bounds, if there is one, so that other work has the device to itself. */
void runner_stop_checking (Runner *self);

/* Whether a request runs. A check of bounds does not count. */
gboolean runner_is_busy (Runner *self);

/* One request on every device. Drivers work side by side; the devices of one driver take turns. */

#pragma once

#include "engine/run/request.h"

/* Blocks. A Result for each device, in the order of engine_list_devices(); each has its device, and its own error.
 * Fails where there is no device, or the sources cannot be read. The request's own device is ignored. */
GPtrArray *build_all (const Request *request, Engine *engine, GCancellable *cancellable, GError **error);

/* Takes @request. The callback's source object is @engine. */
void build_all_async (Request *request, Engine *engine, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer data);
GPtrArray *build_all_finish (GAsyncResult *result, GError **error);

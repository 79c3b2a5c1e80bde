/* The one OpenCL driver that this worker has loaded, with its devices and contexts. All live as long as the worker. */

#pragma once

#include <opcl/opcl.h>

/* NULL until the driver has loaded. */
GPtrArray *loaded_driver_get_platforms (void);
const char *loaded_driver_get_library (void);
gboolean loaded_driver_is_simulator (void);

OpclDevice *loaded_driver_get_device (guint number, GError **error);

/* The context of the device's platform, which stays open as long as the worker lives. */
OpclContext *loaded_driver_get_context (OpclPlatform *platform, GError **error);

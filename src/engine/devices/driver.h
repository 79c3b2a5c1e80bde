/* One OpenCL driver on a machine, and what came of asking it for its devices. Any thread may use one. */

#pragma once

#include "engine/devices/device.h"
#include "engine/devices/platform-report.h"

typedef struct Driver Driver;

typedef enum
{
  DRIVER_WAITING, /* it has not answered yet */
  DRIVER_READY,   /* it answered, perhaps with no device */
  DRIVER_FAILED,
} DriverState;

Driver *driver_new (Launcher *launcher, const DriverInfo *info);
Driver *driver_ref (Driver *self);
void driver_unref (Driver *self);

/* TRUE only for the first caller, who must then call driver_probe(). */
gboolean driver_claim (Driver *self);

/* Loads it and asks for its devices, which takes it out of DRIVER_WAITING. Blocks. */
void driver_probe (Driver *self, GCancellable *cancellable);

/* None of these waits. */
Supervisor *driver_get_supervisor (Driver *self);
const char *driver_get_name (Driver *self);
const char *driver_get_library (Driver *self);
const char *driver_get_machine (Driver *self);
DriverState driver_get_state (Driver *self);

/* Why it failed and what to do; NULL unless it has. */
const char *driver_get_failure (Driver *self);

/* Its Devices; none until it is ready. */
GPtrArray *driver_list_devices (Driver *self);
GPtrArray *drivers_list_devices (GPtrArray *drivers);

/* Asks the driver now, and blocks until it answers; a running kernel does not hold it up. Gives PlatformReports. */
GPtrArray *driver_describe (Driver *self, GCancellable *cancellable, GError **error);
void driver_describe_async (Driver *self, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
GPtrArray *driver_describe_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Driver, driver_unref)

/* Loads all of the engine's drivers at once, each on a thread, and hands over their answers as they come, so that a
 * slow driver does not hold up a listing. Only one thread may use a scan, and its calls block. */

#pragma once

#include "engine/devices/engine.h"

typedef struct DriverScan DriverScan;

typedef enum
{
  DRIVER_SCAN_DEVICES,    /* loads each driver */
  DRIVER_SCAN_ATTRIBUTES, /* and describes it as soon as it has loaded */
} DriverScanDepth;

typedef struct
{
  Driver *driver;
  guint place;          /* among the engine's drivers */
  GPtrArray *platforms; /* of PlatformReport, with DRIVER_SCAN_ATTRIBUTES; NULL on failure */
  GError *error;
} DriverScanAnswer;

#define DRIVER_SCAN_IN_ORDER G_MAXINT64

/* Cancelling makes the drivers that have yet to answer fail at once. */
DriverScan *driver_scan_start (Engine *engine, DriverScanDepth depth, GCancellable *cancellable, GError **error);

/* Waits for the drivers that have yet to answer. */
void driver_scan_free (DriverScan *self);

/* Waits until all have answered, or until the monotonic time @deadline. Returns whether all have. */
gboolean driver_scan_wait (DriverScan *self, gint64 deadline);

/* The next answer, or NULL when all have been taken. They come in the drivers' order until the monotonic time
 * @deadline; after it, a driver that has answered overtakes those that have not. */
const DriverScanAnswer *driver_scan_next (DriverScan *self, gint64 deadline);

/* Of DriverScanAnswer, in the drivers' order. Waits for all. */
GPtrArray *driver_scan_list_answers (DriverScan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DriverScan, driver_scan_free)

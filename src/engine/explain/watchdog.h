/* A GPU gives the same statuses for a reset by its watchdog and for a stray access. Only the time tells them apart. */

#pragma once

#include "engine/devices/device.h"

/* Fails if a launch of @kernels that the driver gave up after @seconds was most likely stopped by a watchdog. */
gboolean watchdog_check (const Device *device, const char *kernels, double seconds, GError **error);

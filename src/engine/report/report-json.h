/* What a platform says about itself, as JSON. */

#pragma once

#include "engine/devices/platform-report.h"
#include "engine/report/json-value.h"

#define REPORT_ALL_DEVICES (-1)

/* One member of the "platforms" list. @only_device is a place among the report's devices, or REPORT_ALL_DEVICES. */
json_object *platform_report_to_json (const PlatformReport *self, int only_device);

/* Reads such a member. Refuses what has another structure, or passes the limits in report-file.h. */
PlatformReport *platform_report_from_json (json_object *platform, GError **error);

/* A copy that has only the device at @place. */
PlatformReport *platform_report_narrow (const PlatformReport *self, int place);

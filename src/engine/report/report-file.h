/* Reports as files. A report is an array of PlatformReports. These block, so the window calls them on a thread. */

#pragma once

#include "engine/devices/platform-report.h"
#include "engine/report/health.h"

/* One device takes about 40 KiB and 200 lists and objects; a report nests 8 deep. */
#define REPORT_MAX_SIZE (16 * 1024 * 1024)
#define REPORT_MAX_DEPTH 32
#define REPORT_MAX_CONTAINERS 200000
#define REPORT_MAX_PLATFORMS 128
#define REPORT_MAX_DEVICES 128    /* in all */
#define REPORT_MAX_PROPERTIES 512 /* of one platform, context or device */

/* Says whether report_save() can be expected to work, and makes no file. */
gboolean report_check_path (const char *path, GError **error);

/* Replaces @path atomically: with JSON if its name ends in .json, and with Markdown if in .md or .markdown.
 * @health may be NULL. */
gboolean report_save (GPtrArray *platforms, const Health *health, const char *path, GError **error);

char *report_to_markdown (GPtrArray *platforms, const Health *health);

/* Reads what report_save() or "opcl info --json" wrote, here or elsewhere. Attributes that this version does not know
 * are kept; one whose value has the wrong type is shown as it is. Errors name the file and the cause. */
GPtrArray *report_load (const char *path, GError **error);
GPtrArray *report_parse (GBytes *bytes, const char *name, GError **error);

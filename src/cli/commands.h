/* The commands, one file each. Each returns its exit status. */

#pragma once

#include "cli/invocation.h"
#include "engine/report/driver-scan.h"

int command_bench (Invocation *invocation);
int command_build (Invocation *invocation);
int command_check (Invocation *invocation);
int command_compare (Invocation *invocation);
int command_devices (Invocation *invocation);
int command_doctor (Invocation *invocation);
int command_explain (Invocation *invocation);
int command_export (Invocation *invocation);
int command_info (Invocation *invocation);
int command_lesson (Invocation *invocation);
int command_relay (Invocation *invocation);
int command_run (Invocation *invocation);
int command_test (Invocation *invocation);
int command_tune (Invocation *invocation);

/* For how many microseconds a list waits for a driver, before it goes on without it. */
#define LATE_DRIVER_DELAY (G_USEC_PER_SEC / 2)

/* Tells of the drivers that failed: under "failed" in @document with --json, and otherwise on stderr. Fails if the
 * command was cancelled. */
gboolean report_scan_end (const Invocation *invocation, json_object *document, DriverScan *scan, GError **error);

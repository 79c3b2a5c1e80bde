/* The commands, one file each. Each returns its exit status. */

#pragma once

#include "cli/invocation.h"

int command_build (Invocation *invocation);
int command_devices (Invocation *invocation);
int command_doctor (Invocation *invocation);
int command_info (Invocation *invocation);
int command_run (Invocation *invocation);

/* Tells of a driver that failed: under "failed" in @document with --json, and otherwise on stderr. */
void report_failed_driver (const Invocation *invocation, json_object *document, Driver *driver, const char *message);

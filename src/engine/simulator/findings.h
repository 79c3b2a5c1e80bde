/* From the simulator's reports to findings: each fault once, and none of its false alarms. */

#pragma once

#include "engine/result/result.h"

/* Adds findings and notes to @result, which has its plan. @account is the log of a SimulatorReply. Fails where the
 * simulator gave up on a kernel. */
gboolean findings_add_from_simulator (Result *result, GVariant *account, GError **error);

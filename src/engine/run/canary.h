/* Each buffer lies between two guard zones. A canary is the pattern that fills them, and reveals stray accesses. */

#pragma once

#include "engine/result/result.h"

/* The pattern for the buffer at this place in the plan; @size is set to how many of its low bytes count. */
guint64 canary_get (const Plan *plan, guint place, gsize *size);

/* Adds a finding for each changed buffer that holds a NaN which a kernel read from a guard zone. */
void canary_find_stray_reads (Result *result);

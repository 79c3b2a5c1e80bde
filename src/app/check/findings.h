/* The simulator's findings as Diagnostics, which the editor marks and lists as it does a compiler's. */

#pragma once

#include "engine/result/result.h"

/* The findings of @check, which may be NULL, followed by @diagnostics. A finding's message goes on with its count, its
 * explanation and its cure. Its second place, as of a race, follows it with the severity @of_other. */
GPtrArray *findings_join (const Result *check, Severity of_other, GPtrArray *diagnostics);

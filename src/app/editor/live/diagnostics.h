/* Makes lists of Diagnostics from their three sources: a driver's Build, the Problems that libclang finds as text is
 * typed, and the simulator's Findings. The caller owns the lists. */

#pragma once

#include "engine/assist/answers.h"
#include "engine/result/result.h"

/* Whether @build, which may be NULL, was made from exactly the text in @sources. */
gboolean diagnostics_build_is_current (const Build *build, const Sources *sources);

/* Copies of the Diagnostics of @problems, each followed by its notes, as in a Build. */
GPtrArray *diagnostics_from_problems (const GPtrArray *problems);

/* The one of @problems that reports the same fault as @diagnostic, and so has its extent and fixes. Either list or
 * answer may be NULL. */
const Problem *diagnostics_find_problem (const GPtrArray *problems, const Diagnostic *diagnostic);

/* The findings of @check, which may be NULL, followed by @diagnostics. A finding's message includes its count, its
 * explanation and its remedy. Its second place, as of a race, follows it with the severity @of_other. */
GPtrArray *diagnostics_with_findings (const Result *check, Severity of_other, GPtrArray *diagnostics);

/* Makes lists of Diagnostics from a driver's Build, and from the Problems that libclang finds as text is typed. The
 * caller owns the lists. */

#pragma once

#include "engine/assist/answers.h"
#include "engine/result/result.h"

/* Whether @build, which may be NULL, was made from exactly the text in @sources. */
gboolean diagnostics_build_is_current (const Build *build, const Sources *sources);

/* Appends a new Diagnostic, which stays the list's. */
Diagnostic *diagnostics_add (GPtrArray *diagnostics, Severity severity, const Place *place, const char *message);
void diagnostics_add_copy (GPtrArray *diagnostics, const Diagnostic *original);

/* Copies of the Diagnostics of @problems, each followed by its notes, as in a Build. */
GPtrArray *diagnostics_from_problems (const GPtrArray *problems);

/* The one of @problems that reports the same fault as @diagnostic, and so has its extent and fixes. Either list or
 * answer may be NULL. */
const Problem *diagnostics_find_problem (const GPtrArray *problems, const Diagnostic *diagnostic);

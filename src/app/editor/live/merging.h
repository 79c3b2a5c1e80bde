/* Makes one list of what the driver and the assistant say, with no message twice. */

#pragma once

#include "engine/assist/answers.h"

/* Whether @build, which may be NULL, saw the text in @sources. */
gboolean merging_is_judged (const Build *build, const Sources *sources);

/* Copies of the Diagnostics of some Problems, each followed by its notes, as in a Build. */
GPtrArray *merging_flatten (const GPtrArray *problems);

/* The one of @problems, which may be NULL, that says what @diagnostic says, and so has its extent and fixes; or NULL.
 */
const Problem *merging_find_problem (const GPtrArray *problems, const Diagnostic *diagnostic);

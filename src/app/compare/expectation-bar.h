/* Says whether the last run gave what was expected, and leads to the first mismatch. It hides where nothing was judged.
 */

#pragma once

#include "app/widgets/project-view.h"

#define STUDIO_TYPE_EXPECTATION_BAR (studio_expectation_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioExpectationBar, studio_expectation_bar, STUDIO, EXPECTATION_BAR, StudioProjectView)

/* The first mismatch in the result that @project shows, or NULL. */
const Finding *expectation_find_mismatch (StudioProject *project);

/* Has that element shown beside its expected value. */
void expectation_show_mismatch (StudioProject *project);

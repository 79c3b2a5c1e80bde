/* A project's checks on the simulator: starting one, and how far it has got. They are requests like any other, so
 * Stop ends them. The project's "busy" is notified when there is progress. */

#pragma once

#include "app/project/project.h"

/* One in @full runs every work-group, however large the range. */
void checking_start (StudioProject *project, gboolean full);

/* A sentence about the check that runs. */
const char *checking_get_progress (StudioProject *project);

/* What to say of a check that found nothing. */
const char *checking_describe_clean (const Result *result);

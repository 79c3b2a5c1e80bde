/* Chooses the local sizes that the tuner tries for each step. */

#pragma once

#include "engine/tune/space.h"

/* Adds axes for each step of @first, the run of @experiment, whose local size is neither required by its kernel nor
 * tied to a param that @space varies. Unless it is NULL, @only names the one step to consider. */
void local_sizes_add_axes (TuneSpace *space, const Experiment *experiment, const Result *first, const char *only);

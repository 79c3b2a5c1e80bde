/* Labels for the rows of a comparison, such as the device's name or the kernel's. */

#pragma once

#include "engine/compare/matching.h"
#include "engine/run/request.h"

/* Labels each of @rows, which have their results, by what sets its request apart from the other @requests. */
void labels_assign (GArray *rows, const GPtrArray *requests);

/* Names for the rows of a comparison. */

#pragma once

#include "engine/compare/compare.h"

/* Labels each of @rows, which have their results, by what sets its request apart from the other @requests. */
void labels_assign (GArray *rows, const GPtrArray *requests);

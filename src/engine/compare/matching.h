/* Pairs the buffers of two runs and compares them. */

#pragma once

#include "engine/compare/compare.h"

/* Whether the buffer at this place only carries data to a later step, as partial sums do. It is then no output. */
gboolean matching_is_intermediate (const Plan *plan, guint buffer);

/* Sets the buffers, notes and verdict of @row, which ran to its end. @tolerance is as for compare_perform(). */
void matching_judge (CompareRow *row, const Result *reference, const Tolerance *tolerance);

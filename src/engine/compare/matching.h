/* Pairs the buffers of two runs and compares them. */

#pragma once

#include "engine/compare/compare.h"

/* Sets the buffers, notes and verdict of @row, which ran to its end. @tolerance is as for compare_perform(). */
void matching_judge (CompareRow *row, const Result *reference, const Tolerance *tolerance);

/* The outcome of a comparison: a card for each device or kernel, with a row for each of its buffers. */

#pragma once

#include <adwaita.h>

#include "engine/compare/compare.h"

/* Its target is (row, buffer, element): the places of the first two, and the index of the third. */
#define COMPARE_SHOW_ACTION "compare.show"
#define COMPARE_SHOW_TYPE "(uut)"

GtkWidget *compare_results_new (const Compare *compare);

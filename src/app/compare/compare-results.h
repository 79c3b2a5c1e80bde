/* The outcome of a comparison: a card for each device or kernel, with a row for each of its buffers. */

#pragma once

#include <adwaita.h>

#include "engine/compare/compare.h"

/* The cards' buttons activate this action to show an element in the viewer; compare-window.c installs it. Its target
 * is three indices: into compare->rows, into that row's buffers, and of the element. */
#define COMPARE_SHOW_ACTION "compare.show"
#define COMPARE_SHOW_TYPE "(uut)"

GtkWidget *compare_results_new (const Compare *compare);

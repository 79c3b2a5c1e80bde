/* Spreads work on a large buffer over the processor's cores. */

#pragma once

#include <glib.h>

#define PARALLEL_MAX_PARTS 16

/* Works on items @start to @end - 1. Parts are numbered from 0 in the order of their items. */
typedef void (*ParallelFunc) (guint part, gsize start, gsize end, gpointer data);

/* Splits @count items of @item_size bytes into parts, runs them side by side and returns how many there were. A small
 * job is one part, on the calling thread. */
guint parallel_for (gsize count, gsize item_size, ParallelFunc func, gpointer data);

/* memcpy(), on several cores: most of its time goes to page faults. */
void parallel_copy (gpointer to, gconstpointer from, gsize size);

/* Runs work on several threads. Each call returns once all of its work is done. */

#pragma once

#include <glib.h>

#define PARALLEL_MAX_PARTS 16

typedef void (*LaneFunc) (guint lane, gpointer data);

/* Calls @func with each number below @count, each on a thread of its own, its lane. Lanes must not wait for one
 * another: the last runs on the calling thread, and so does any for which no thread can be made. */
void parallel_lanes (guint count, LaneFunc func, gpointer data);

/* Works on items @start to @end - 1. Parts are numbered from 0 in the order of their items. */
typedef void (*ParallelFunc) (guint part, gsize start, gsize end, gpointer data);

/* Splits @count items of @item_size bytes into parts, runs them side by side and returns how many there were. A small
 * job is one part, on the calling thread. */
guint parallel_for (gsize count, gsize item_size, ParallelFunc func, gpointer data);

/* memcpy(), on several cores: most of its time goes to page faults. */
void parallel_copy (gpointer to, gconstpointer from, gsize size);

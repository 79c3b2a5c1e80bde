/* The benchmark of a device: has a worker measure each of its peaks, such as arithmetic throughput and bandwidth. */

#pragma once

#include "engine/bench/peaks.h"

/* Called on the measuring thread before each figure, with those so far; @next is also how many are done. */
typedef void (*BenchProgress) (const Peaks *so_far, PeakKind next, gpointer data);

/* Blocks for a few seconds, on a worker of its own, and keeps the figures for peaks_load(). One that cannot be had,
 * even for a crash, is PEAK_FAILED and the others go on. NULL if it was cancelled, for the simulator, or if no figure
 * could be had. @progress may be NULL. */
Peaks *bench_measure (Device *device, BenchProgress progress, gpointer data, GCancellable *cancellable, GError **error);

/* The peaks of an engine's devices, and the benchmark that is under way. All windows share it, so that only one runs.
 *
 * "changed" says that there are new figures, or that a benchmark has started, advanced or ended. */

#pragma once

#include "engine/bench/peaks.h"
#include "engine/devices/engine.h"

#define STUDIO_TYPE_BENCHMARKS (studio_benchmarks_get_type ())
G_DECLARE_FINAL_TYPE (StudioBenchmarks, studio_benchmarks, STUDIO, BENCHMARKS, GObject)

/* The one instance, which lasts as long as the app's @engine. */
StudioBenchmarks *studio_benchmarks_get (Engine *engine);

/* Starts reading the figures that are stored for @device. */
void studio_benchmarks_load (StudioBenchmarks *self, Device *device);

/* The last complete figures; the figures so far, if @device is being measured; why its last benchmark failed. Each may
 * be NULL, and is borrowed until the next "changed". */
const Peaks *studio_benchmarks_get_peaks (StudioBenchmarks *self, const Device *device);
const Peaks *studio_benchmarks_get_peaks_so_far (StudioBenchmarks *self, const Device *device);
const char *studio_benchmarks_get_failure (StudioBenchmarks *self, const Device *device);

/* Measures @device after those that were added before it: two at once would disturb each other. */
void studio_benchmarks_add (StudioBenchmarks *self, Device *device);

/* Returns at once. It stays busy until the measurement ends, and then drops the queue, even devices added since. */
void studio_benchmarks_stop (StudioBenchmarks *self);
gboolean studio_benchmarks_is_busy (StudioBenchmarks *self);

/* Call it only while busy. Returns a new string that says what is being measured; @fraction gets the share done. */
char *studio_benchmarks_describe_progress (StudioBenchmarks *self, double *fraction);

/* The times of a repeated run. A Result has one if its request turned run.repeat on. The buffers are still downloaded
 * and judged only once. Immutable and shared. */

#pragma once

#include "base/spread.h"
#include "protocol/worker-calls.h"

/* All times are the kernels' own, in milliseconds. */
typedef struct
{
  Spread total;  /* of all steps together */
  GArray *steps; /* of Spread, like Result.step_ms, which then holds their medians */
  GArray *times; /* of double: each timed run's total, in their order */
  guint warm_up; /* how many runs came before those */
  RepeatEnd end;
} Measurement;

typedef enum
{
  CHANGE_UNCLEAR, /* "no clear difference" */
  CHANGE_FASTER,
  CHANGE_SLOWER,
} Change;

/* NULL if the worker's @repeats lack the times. */
Measurement *measurement_new (const RepeatTimes *repeats, guint n_steps);
Measurement *measurement_ref (Measurement *self);
void measurement_unref (Measurement *self);

/* "0.412 ms ± 0.8%" */
char *measurement_format (const Spread *spread);

/* "0.412 ms", "12.3 µs" or "1.20 s". */
char *measurement_format_time (double ms);

/* Three digits or more, and then @unit as it is. */
char *measurement_format_figure (double value, const char *unit);

/* "27%" for 0.27. */
char *measurement_format_share (double share);

/* A sentence on how many runs were timed, and why no more. */
char *measurement_describe_end (const Measurement *self);

/* "stable", "counted", "out-of-time" or "gave-up", untranslated. */
const char *repeat_end_get_name (RepeatEnd end);

/* Whether @after differs from @before by more than their noise. */
Change change_judge (const Spread *before, const Spread *after);

/* "1.52× faster", "1.10× slower" or "no clear difference". */
char *change_describe (const Spread *before, const Spread *after);

/* "unclear", "faster" or "slower", untranslated. */
const char *change_get_name (Change change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Measurement, measurement_unref)

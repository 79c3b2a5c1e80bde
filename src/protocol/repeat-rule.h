/* How long a worker goes on repeating a run to time it. */

#pragma once

#include <glib.h>

#define REPEAT_MAX_COUNT 100000
#define REPEAT_DEFAULT_BUDGET 2.0
#define REPEAT_DEFAULT_PRECISION 0.01

/* Zeros stand for the defaults, so { TRUE } repeats until the median is stable. No repeat starts that would run into
 * the request's timeout. */
typedef struct
{
  gboolean on;
  guint count;       /* exactly so many timed runs; 0: until the median is stable, or the budget is spent */
  double budget;     /* in seconds; five runs are timed even past it */
  double precision;  /* stable means known to within this share */
  double give_up_ms; /* ends after one or two runs if even the fastest took longer than this; 0: never */
} RepeatRule;

typedef enum
{
  REPEAT_STABLE,
  REPEAT_COUNTED,
  REPEAT_OUT_OF_TIME,
  REPEAT_GAVE_UP,
} RepeatEnd;

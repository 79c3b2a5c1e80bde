#include "worker/stopwatch.h"

#include "base/spread.h"

/* Shares of the budget, or of the default one if that is less: for caches to fill and clocks to rise, and the least
 * that a stable median must have lasted. */
#define WARM_UP_SHARE 0.025
#define STABLE_SHARE 0.075
#define STABLE_MIN_COUNT 10

/* The rest of the timeout is left for the download. */
#define TIMEOUT_SHARE 0.8

/* The first run pays for cold caches, so alone it condemns a variant only if it is long, and far beyond the limit. */
#define COLD_FACTOR 4
#define COLD_MS 50

/* Bounds the reply of a run with many steps. */
#define MAX_TIMES (4U << 20)

struct Stopwatch
{
  RepeatRule rule;
  double timeout;
  gint64 start;
  double elapsed;   /* in seconds, at the last lap */
  double warm_from; /* when the first run began, were it not for the upload and the driver's last compiling */

  guint warm_up;
  double fastest_ms;
  GArray *times, *totals; /* of double: a row of steps for each timed run, and its sum */
  guint next_check;
};

Stopwatch *
stopwatch_new (const RepeatRule *rule, double timeout)
{
  Stopwatch *self = g_new0 (Stopwatch, 1);
  *self = (Stopwatch){ *rule, timeout };
  if (self->rule.budget <= 0)
    self->rule.budget = REPEAT_DEFAULT_BUDGET;
  if (self->rule.precision <= 0)
    self->rule.precision = REPEAT_DEFAULT_PRECISION;

  self->start = g_get_monotonic_time ();
  self->fastest_ms = G_MAXDOUBLE;
  self->times = g_array_new (FALSE, FALSE, sizeof (double));
  self->totals = g_array_new (FALSE, FALSE, sizeof (double));
  self->next_check = STABLE_MIN_COUNT;
  return self;
}

void
stopwatch_free (Stopwatch *self)
{
  g_array_unref (self->times);
  g_array_unref (self->totals);
  g_free (self);
}

static gboolean
has_lasted (const Stopwatch *self, double until, double share)
{
  return until - self->warm_from >= MIN (self->rule.budget, REPEAT_DEFAULT_BUDGET) * share;
}

static gboolean
is_hopeless (const Stopwatch *self)
{
  double limit = self->rule.give_up_ms;
  gboolean is_first = self->warm_up + self->totals->len == 1;
  return limit > 0 && self->fastest_ms > (is_first ? MAX (limit * COLD_FACTOR, COLD_MS) : limit);
}

/* Looks at ever wider intervals, so that sorting stays a small share of the time. */
static gboolean
is_stable (Stopwatch *self)
{
  guint count = self->totals->len;
  if (count < self->next_check || !has_lasted (self, self->elapsed, STABLE_SHARE))
    return FALSE;
  self->next_check = count + count / 4;
  Spread spread = spread_compute ((const double *) self->totals->data, count);
  return spread_get_uncertainty (&spread) <= self->rule.precision;
}

static gboolean
find_end (Stopwatch *self, double lap, RepeatEnd *end)
{
  const RepeatRule *rule = &self->rule;
  guint count = self->totals->len;
  gboolean is_spent = rule->count == 0 && count >= SPREAD_MIN_COUNT && self->elapsed >= rule->budget;
  gboolean is_late = self->timeout > 0 && self->elapsed + lap > self->timeout * TIMEOUT_SHARE;

  if (is_hopeless (self))
    *end = REPEAT_GAVE_UP;
  else if (rule->count > 0 && count == rule->count)
    *end = REPEAT_COUNTED;
  else if (rule->count == 0 && is_stable (self))
    *end = REPEAT_STABLE;
  else if (is_spent || is_late || count == REPEAT_MAX_COUNT || self->times->len >= MAX_TIMES)
    *end = REPEAT_OUT_OF_TIME;
  else
    return FALSE;
  return TRUE;
}

gboolean
stopwatch_lap (Stopwatch *self, RunReply *reply)
{
  if (!self->rule.on)
    return FALSE;

  guint n_steps = reply->ms.len;
  const double *ms = reply->ms.items;
  double total = 0;
  for (gsize i = 0; i < n_steps; i++)
    total += ms[i];

  double began = self->elapsed;
  self->elapsed = (double) (g_get_monotonic_time () - self->start) / G_USEC_PER_SEC;
  self->fastest_ms = MIN (self->fastest_ms, total);

  if (self->warm_up == 0)
    self->warm_from = self->elapsed - total / 1000;

  gboolean warms_up = self->warm_up == 0 || !has_lasted (self, began, WARM_UP_SHARE);
  if (warms_up)
    self->warm_up++;
  else
    {
      g_array_append_vals (self->times, ms, n_steps);
      g_array_append_val (self->totals, total);
    }

  RepeatEnd end;
  if (!find_end (self, self->elapsed - MAX (began, self->warm_from), &end))
    return TRUE;

  /* Where it ends while warming up, this run's time is the best that there is. */
  if (warms_up)
    {
      g_array_append_vals (self->times, ms, n_steps);
      self->warm_up--;
    }
  reply->repeats = (RepeatTimes){ self->warm_up, end };
  LIST_SET (reply->repeats.ms, self->times->data, self->times->len);
  return FALSE;
}

#include "engine/tune/finals.h"

#define MAX_FINALISTS 6
#define N_ROUNDS 4

/* One that was slower than the fastest by more than this factor does not take part. */
#define REACH 1.3

/* A turn is about so long, after a warm-up that follows from the budget. */
#define TURN_MS 15.0
#define TURN_BUDGET 0.2
#define MIN_TURN_RUNS 2
#define MAX_TURN_RUNS 50

static guint
count_runs (double ms)
{
  return (guint) CLAMP (TURN_MS / ms, MIN_TURN_RUNS, MAX_TURN_RUNS);
}

RepeatRule
finals_make_rule (const TuneTrial *trial)
{
  return (RepeatRule){ TRUE, count_runs (trial->time_ms), TURN_BUDGET };
}

double
finals_estimate (double best_ms, double overhead)
{
  return MAX_FINALISTS * N_ROUNDS * (overhead + (count_runs (best_ms) + 1) * best_ms / 1000);
}

static GPtrArray *
choose (const GPtrArray *trials)
{
  g_autoptr (GPtrArray) ranked = tune_trials_rank (trials);
  GPtrArray *finalists = g_ptr_array_new_with_free_func ((GDestroyNotify) tune_trial_unref);
  for (guint i = 0, n_new = 0; i < ranked->len && n_new < MAX_FINALISTS; i++)
    {
      const TuneTrial *trial = ranked->pdata[i], *fastest = ranked->pdata[0];
      if (!tune_trial_has_time (trial) || (!trial->is_finalist && trial->time_ms > fastest->time_ms * REACH))
        break;

      TuneTrial *finalist = tune_trial_copy (trial);
      finalist->is_finalist = finalist->is_best = finalist->is_tied = FALSE;
      g_ptr_array_add (finalists, finalist);
      n_new += !trial->is_finalist;
    }
  return finalists;
}

static gboolean
is_tie (const Spread *best, const Spread *other)
{
  return MIN (best->count, other->count) < SPREAD_MIN_COUNT ? other->min <= best->max
                                                            : change_judge (best, other) == CHANGE_UNCLEAR;
}

/* Among ties, a stated local size comes before the driver's choice, which may change with the driver. */
static gboolean
is_preferred (const TuneTrial *trial, const TuneTrial *other)
{
  gboolean stated = trial->local.dimensions > 0;
  return stated == (other->local.dimensions > 0) ? trial->time_ms < other->time_ms : stated;
}

static void
crown (GPtrArray *finalists, GPtrArray *times)
{
  g_autofree Spread *spreads = g_new (Spread, finalists->len);
  const Spread *best = NULL;
  for (guint i = 0; i < finalists->len; i++)
    {
      TuneTrial *trial = finalists->pdata[i];
      const GArray *own = times->pdata[i];
      if (!tune_trial_has_time (trial))
        continue;

      spreads[i] = own->len ? spread_compute ((const double *) own->data, own->len)
                            : (Spread){ 1, trial->time_ms, trial->low_ms, trial->high_ms };
      if (own->len)
        tune_trial_set_time (trial, &spreads[i]);
      trial->outcome = TUNE_TIMED;
      trial->is_finalist = TRUE;
      if (best == NULL || spreads[i].median < best->median)
        best = &spreads[i];
    }

  TuneTrial *winner = NULL;
  for (guint i = 0; i < finalists->len; i++)
    {
      TuneTrial *trial = finalists->pdata[i];
      trial->is_tied = trial->is_finalist && is_tie (best, &spreads[i]);
      if (trial->is_tied && (winner == NULL || is_preferred (trial, winner)))
        winner = trial;
    }
  if (winner)
    {
      winner->is_best = TRUE;
      winner->is_tied = FALSE;
    }
}

GPtrArray *
finals_hold (const GPtrArray *trials, gint64 deadline, FinalsFunc run, gpointer data, GCancellable *cancellable)
{
  GPtrArray *finalists = choose (trials);
  g_autoptr (GPtrArray) times = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < finalists->len; i++)
    g_ptr_array_add (times, g_array_new (FALSE, FALSE, sizeof (double)));

  for (guint round = 0; round < N_ROUNDS && (round == 0 || g_get_monotonic_time () < deadline); round++)
    for (guint turn = 0; turn < finalists->len && !g_cancellable_is_cancelled (cancellable); turn++)
      {
        guint place = round % 2 ? finalists->len - 1 - turn : turn;
        TuneTrial *trial = finalists->pdata[place];
        RepeatRule rule = finals_make_rule (trial);
        g_autoptr (Measurement) measurement = tune_trial_has_time (trial) ? run (trial, &rule, data) : NULL;
        if (measurement)
          g_array_append_vals (times->pdata[place], measurement->times->data, measurement->times->len);
      }
  crown (finalists, times);
  return finalists;
}

gboolean
finals_are_in_doubt (const GPtrArray *trials, const TuneTrial *best)
{
  for (guint i = 0; i < trials->len; i++)
    {
      const TuneTrial *trial = trials->pdata[i];
      if (tune_trial_has_time (trial) && !trial->is_finalist && trial->time_ms * REACH < best->time_ms)
        return TRUE;
    }
  return FALSE;
}

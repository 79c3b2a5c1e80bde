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

static RepeatRule
make_rule (const TuneTrial *trial)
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
pick_winner (GPtrArray *finalists, GPtrArray *times)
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
        RepeatRule rule = make_rule (trial);
        g_autoptr (Measurement) measurement = tune_trial_has_time (trial) ? run (trial, &rule, data) : NULL;
        if (measurement)
          g_array_append_vals (times->pdata[place], measurement->times->data, measurement->times->len);
      }
  pick_winner (finalists, times);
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

/* Confirming the winner against the start. */

#define WINS_NEEDED 8
#define LOSSES_ALLOWED 1

/* A gain must be over this share, and over this time: less is within the scatter of a launch itself. */
#define LEAST_GAIN 0.03
#define LEAST_GAIN_MS 0.001

/* So many rounds settle it where the start's quickest run is slower by this factor than every turn of the challenger,
 * and by this time, which is more than waking a thread takes. */
#define QUICK_ROUNDS 3
#define QUICK_FACTOR 2
#define QUICK_GAIN_MS 0.5

/* No round is needed where the search found a gap that load cannot explain. */
#define OBVIOUS_FACTOR 4
#define OBVIOUS_GAIN_MS 100

typedef struct
{
  TuneTrial *trial;
  GArray *times;
  Spread turn; /* the latest */
  double quickest_run, slowest_turn;
} Side;

static gboolean
is_gain (double before_ms, double after_ms, double factor, double least_ms)
{
  return before_ms > after_ms * factor && before_ms > after_ms + least_ms;
}

/* Load only ever adds time, so a gain that is real shows in the quickest runs too. */
static gboolean
wins_round (const Spread *start, const Spread *challenger)
{
  return is_gain (start->median, challenger->median, 1 + LEAST_GAIN, LEAST_GAIN_MS)
         && is_gain (start->min, challenger->min, 1 + LEAST_GAIN, LEAST_GAIN_MS);
}

static gboolean
take_turn (Side *side, FinalsFunc run, gpointer data)
{
  RepeatRule rule = make_rule (side->trial);
  g_autoptr (Measurement) measurement = run (side->trial, &rule, data);
  if (measurement == NULL)
    return FALSE;

  g_array_append_vals (side->times, measurement->times->data, measurement->times->len);
  Spread all = spread_compute ((const double *) side->times->data, side->times->len);
  tune_trial_set_time (side->trial, &all);
  side->trial->outcome = TUNE_TIMED;
  side->turn = measurement->total;
  side->quickest_run = all.min;
  side->slowest_turn = MAX (side->slowest_turn, side->turn.median);
  return TRUE;
}

static gboolean
is_confirmed (Side *start, Side *challenger, gint64 deadline, FinalsFunc run, gpointer data)
{
  for (guint round = 1, n_wins = 0; round <= n_wins + LOSSES_ALLOWED + 1; round++)
    {
      /* Where the turns are cut short, only a wide gap counts. */
      if (!take_turn (round % 2 ? start : challenger, run, data)
          || !take_turn (round % 2 ? challenger : start, run, data))
        return is_gain (start->trial->low_ms, challenger->trial->high_ms, QUICK_FACTOR, QUICK_GAIN_MS);

      n_wins += wins_round (&start->turn, &challenger->turn);
      double factor = g_get_monotonic_time () > deadline ? 1 + LEAST_GAIN : QUICK_FACTOR;
      if (n_wins == round && round >= QUICK_ROUNDS
          && is_gain (start->quickest_run, challenger->slowest_turn, factor, QUICK_GAIN_MS))
        return TRUE;
      if (n_wins == WINS_NEEDED)
        return is_gain (start->quickest_run, challenger->quickest_run, 1 + LEAST_GAIN, LEAST_GAIN_MS)
               && is_gain (start->trial->time_ms, challenger->trial->time_ms, 1 + LEAST_GAIN, LEAST_GAIN_MS);
    }
  return FALSE;
}

void
finals_confirm (TuneTrial *start, TuneTrial *challenger, gint64 deadline, FinalsFunc run, gpointer data)
{
  g_autoptr (GArray) start_times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) challenger_times = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean is_beaten =
      is_gain (start->low_ms, challenger->high_ms, OBVIOUS_FACTOR, OBVIOUS_GAIN_MS)
      || is_confirmed (&(Side){ start, start_times }, &(Side){ challenger, challenger_times }, deadline, run, data);

  challenger->is_best = tune_trial_has_time (challenger) && (is_beaten || !tune_trial_has_time (start));
  challenger->is_finalist = tune_trial_has_time (challenger);
  challenger->is_tied = challenger->is_finalist && !challenger->is_best && challenger->low_ms <= start->high_ms;
  start->is_best = tune_trial_has_time (start) && !challenger->is_best;
  start->is_finalist = tune_trial_has_time (start) && (start->is_finalist || start->is_best);
  start->is_tied = FALSE;
}

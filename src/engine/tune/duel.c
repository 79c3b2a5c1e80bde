#include "engine/tune/duel.h"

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
#define ROUT_FACTOR 4
#define ROUT_GAIN_MS 100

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
  RepeatRule rule = finals_make_rule (side->trial);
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
duel_hold (TuneTrial *start, TuneTrial *challenger, gint64 deadline, FinalsFunc run, gpointer data)
{
  g_autoptr (GArray) start_times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) challenger_times = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean is_beaten =
      is_gain (start->low_ms, challenger->high_ms, ROUT_FACTOR, ROUT_GAIN_MS)
      || is_confirmed (&(Side){ start, start_times }, &(Side){ challenger, challenger_times }, deadline, run, data);

  challenger->is_best = tune_trial_has_time (challenger) && (is_beaten || !tune_trial_has_time (start));
  challenger->is_finalist = tune_trial_has_time (challenger);
  challenger->is_tied = challenger->is_finalist && !challenger->is_best && challenger->low_ms <= start->high_ms;
  start->is_best = tune_trial_has_time (start) && !challenger->is_best;
  start->is_finalist = tune_trial_has_time (start) && (start->is_finalist || start->is_best);
  start->is_tied = FALSE;
}

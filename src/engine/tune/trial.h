/* A trial is one variant of the experiment that the tuner has tried: its values, its outcome and its time. */

#pragma once

#include "engine/tune/space.h"

typedef enum
{
  TUNE_TIMED,
  TUNE_SLOW,        /* right, but dropped early: its time is rough */
  TUNE_WRONG,       /* other output */
  TUNE_FAULTY,      /* it has a finding, such as an access outside an array */
  TUNE_CRASHED,     /* it took the driver down */
  TUNE_TIMED_OUT,   /* endless, or very much slower than the best */
  TUNE_UNBUILDABLE, /* the compiler refused it */
  TUNE_ILLEGAL,     /* the device or the experiment does not allow its sizes */
} TuneOutcome;

/* What came of one variant. Immutable and shared. */
typedef struct
{
  guint number; /* from 0, in the order of trying. A finalist is reported again, with the same number. */
  TuneSpace *space;
  guint *choices; /* for each axis, the place of its value */
  TuneOutcome outcome;
  char *message;                   /* why it failed; NULL for TUNE_TIMED and TUNE_SLOW, and only they have a time */
  double time_ms, low_ms, high_ms; /* the median over all steps, and the range that it is likely to lie in */
  guint n_runs;
  Range local;       /* of the slowest step as it ran; it has no dimensions for the driver's choice */
  gboolean is_start; /* the experiment as it was given */
  gboolean is_finalist;
  gboolean is_best, is_tied; /* a tie is a finalist that cannot be told from the best */
  gboolean is_checked;       /* for findings, as only one that is about to win is */
  char *unchecked;           /* a sentence on what that check left out, or NULL */
} TuneTrial;

TuneTrial *tune_trial_new (TuneSpace *space, const guint *choices, guint number);
TuneTrial *tune_trial_ref (TuneTrial *self);
void tune_trial_unref (TuneTrial *self);

/* Its value on the axis at this place. */
const char *tune_trial_get_value (const TuneTrial *self, guint axis);

/* "TILE=16, local=16,8" */
char *tune_trial_describe (const TuneTrial *self);

/* Writes its values into @experiment. The start has none to write. */
gboolean tune_trial_apply (const TuneTrial *self, Experiment *experiment, GError **error);

/* "timed", "slow", "wrong", "faulty", "crashed", "timed-out", "unbuildable" or "illegal", untranslated. */
const char *tune_outcome_get_name (TuneOutcome outcome);

/* A translated word or two for a table: "best", "tie", "dropped early", "wrong"; "" for one that was merely timed. */
const char *tune_trial_get_verdict (const TuneTrial *self);

/* A copy that may still be changed. */
TuneTrial *tune_trial_copy (const TuneTrial *self);

/* Takes @message. The trial loses its time and its rank. */
void tune_trial_set_failure (TuneTrial *self, TuneOutcome outcome, char *message);

gboolean tune_trial_has_time (const TuneTrial *self);
void tune_trial_set_time (TuneTrial *self, const Spread *spread);

/* References to @trials, in the order of tuning_rank(). */
GPtrArray *tune_trials_rank (const GPtrArray *trials);

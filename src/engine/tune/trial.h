/* For the makers of trials. */

#pragma once

#include "engine/tune/space.h"

TuneTrial *tune_trial_new (TuneSpace *space, const guint *choices, guint number);

/* A copy that may still be changed. */
TuneTrial *tune_trial_copy (const TuneTrial *self);

gboolean tune_trial_has_time (const TuneTrial *self);
void tune_trial_set_time (TuneTrial *self, const Spread *spread);

/* References to @trials, in the order of tuning_rank(). */
GPtrArray *tune_trials_rank (const GPtrArray *trials);

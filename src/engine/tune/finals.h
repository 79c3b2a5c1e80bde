/* Times the fastest trials again, in turns, so that a change in clocks or load falls on all of them. */

#pragma once

#include "engine/tune/trial.h"

/* Runs the variant of @trial. NULL where it was stopped; or where it failed, which @trial then says. */
typedef Measurement *(*FinalsFunc) (TuneTrial *trial, const RepeatRule *rule, gpointer data);

/* For one turn of @trial. */
RepeatRule finals_make_rule (const TuneTrial *trial);

/* About how many seconds the finals would take, where a run takes @best_ms and a request @overhead seconds more. */
double finals_estimate (double best_ms, double overhead);

/* New TuneTrials for the fastest of @trials. Unless none is still right, one is the best. No round but the first starts
 * past @deadline, a monotonic time. */
GPtrArray *finals_hold (const GPtrArray *trials, gint64 deadline, FinalsFunc run, gpointer data,
                        GCancellable *cancellable);

/* Whether one that took no part was far faster in the search than @best was in the finals. Holding them again lets it
 * in, beside the earlier finalists. */
gboolean finals_are_in_doubt (const GPtrArray *trials, const TuneTrial *best);

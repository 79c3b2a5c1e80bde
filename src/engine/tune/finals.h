/* The last phase of tuning: the fastest variants are timed again, in turns, so that a change in clocks or load affects
 * all of them alike. */

#pragma once

#include "engine/tune/trial.h"

/* Runs the variant of @trial. NULL where it was stopped; or where it failed, which @trial then says. */
typedef Measurement *(*FinalsFunc) (TuneTrial *trial, const RepeatRule *rule, gpointer data);

/* About how many seconds the finals would take, where a run takes @best_ms and a request @overhead seconds more. */
double finals_estimate (double best_ms, double overhead);

/* Times the fastest of @trials again, and gives new TuneTrials for them. One is marked as the best, unless all now
 * fail. Only the first round may start after @deadline, a monotonic time. */
GPtrArray *finals_hold (const GPtrArray *trials, gint64 deadline, FinalsFunc run, gpointer data,
                        GCancellable *cancellable);

/* Whether a trial that was left out of the finals was far faster in the search than @best was in them. Calling
 * finals_hold() again then times it beside the earlier finalists. */
gboolean finals_are_in_doubt (const GPtrArray *trials, const TuneTrial *best);

/* The fastest of many looks fast partly by luck. So this times it again, in turns with @start, the experiment as given,
 * and makes it the best only if it wins nearly every round. Both have a time, and both are updated. */
void finals_confirm (TuneTrial *start, TuneTrial *challenger, gint64 deadline, FinalsFunc run, gpointer data);

/* Tells whether a variant is right. The planner judges expectations that are plain data. The answer of a reference is
 * taken from the first run, so that it is computed once; and without any expectation, that run's own output is. */

#pragma once

#include "engine/tune/trial.h"

/* Takes the references out. */
void judge_prepare_variants (Experiment *experiment);

/* Whether variants can be judged by this run: it is faultless, or it only misses its expectation. */
gboolean judge_accepts_first (const Result *first);

/* Whether there is anything to hold a variant to: an expectation, or an output of this run. */
gboolean judge_has_evidence (const Result *first);

/* Sets the outcome and the message of @trial, and returns FALSE, unless @result is right. */
gboolean judge_result (const Result *first, const Result *result, TuneTrial *trial);

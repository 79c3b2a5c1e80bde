/* Tells whether a variant that the tuner ran computes the right output. @first is the tuner's first run. A variant is
 * held to the experiment's expectations, with a reference's values taken from @first so that they are computed once.
 * Without any expectation, it is held to the output of @first. */

#pragma once

#include "engine/run/request.h"
#include "engine/tune/trial.h"

/* Removes the expectations that a reference would have to compute. */
void validation_prepare_variants (Experiment *experiment);

/* Whether variants can be judged by this run: it is faultless, or it only misses its expectation. */
gboolean validation_accepts_first (const Result *first);

/* Whether there is anything to hold a variant to: an expectation, or an output of this run. */
gboolean validation_has_evidence (const Result *first);

/* Sets the outcome and the message of @trial, and returns FALSE, unless @result is right. */
gboolean validation_result (const Result *first, const Result *result, TuneTrial *trial);

/* Turns @request, a run of the variant of @trial, into a check, and performs it. With a finding, @trial is made faulty
 * and the answer is FALSE. */
gboolean validation_check (Request *request, TuneTrial *trial, Engine *engine, GCancellable *cancellable);

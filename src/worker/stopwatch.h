/* Collects the times of a run that is repeated, and decides by its RepeatRule when they are enough. */

#pragma once

#include "protocol/worker-calls.h"

typedef struct Stopwatch Stopwatch;

/* The budget and the timeout count from now. */
Stopwatch *stopwatch_new (const RepeatRule *rule, double timeout);
void stopwatch_free (Stopwatch *self);

/* Notes the times of the run that has just ended, and tells whether to make another. If not, and the rule asked for
 * repeats, fills in those of @reply. */
gboolean stopwatch_lap (Stopwatch *self, RunReply *reply);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stopwatch, stopwatch_free)

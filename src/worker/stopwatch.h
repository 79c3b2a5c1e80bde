/* Takes the times of a run that is repeated, and says when they are enough. */

#pragma once

#include <glib.h>

typedef struct Stopwatch Stopwatch;

/* @rule is as worker.xml has it. The budget and the timeout count from now. */
Stopwatch *stopwatch_new (GVariant *rule);
void stopwatch_free (Stopwatch *self);

/* Notes the "ms" of the run that has just ended, and tells whether to make another. If not, and the rule asked for
 * repeats, adds "repeats" to @reply. */
gboolean stopwatch_lap (Stopwatch *self, GVariantDict *reply);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stopwatch, stopwatch_free)

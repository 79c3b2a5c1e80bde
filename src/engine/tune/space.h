/* What a tuning varies. A variant is a "choices" array: for each axis, the place of its value. */

#pragma once

#include "engine/tune/tune.h"

/* The axes of @vary, which may be NULL. */
TuneSpace *tune_space_new (const Experiment *experiment, const char *const *vary, GError **error);

/* Takes @values. Only while the space is being made. */
void tune_space_add_axis (TuneSpace *self, TuneAxisKind kind, const char *name, const char *label, GStrv values);

const TuneAxis *tune_space_get_axis (const TuneSpace *self, guint place);

gboolean tune_space_apply (const TuneSpace *self, const guint *choices, Experiment *experiment, GError **error);

/* The variant that @experiment, planned as @plan, already is. A value that is not to be tried is put after those of its
 * axis. Only while the space is being made. */
guint *tune_space_locate (TuneSpace *self, const Experiment *experiment, const Plan *plan);

/* Adds a sentence to @notes for each varied macro that nothing in @sources mentions, which is likely a slip. */
void tune_space_note_unused (const TuneSpace *self, const Sources *sources, GPtrArray *notes);

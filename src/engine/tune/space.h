/* The tuner's search space. Each axis is one thing that varies, with its values. A variant is a "choices" array that
 * holds, for each axis, the index of its value. The "start" is the experiment as it was given. */

#pragma once

#include "engine/result/result.h"

#define TUNE_MAX_VARIANTS 1000000

typedef enum
{
  TUNE_AXIS_PARAM,
  TUNE_AXIS_DEFINE,
  TUNE_AXIS_LOCAL,
} TuneAxisKind;

/* One thing that varies. */
typedef struct
{
  TuneAxisKind kind;
  char *name;     /* of the param, the define or the step */
  char *label;    /* for a column: "TILE", "local", or "local (blur)" where there are several steps */
  GStrv values;   /* local sizes are "16,8", smallest first. "" is the driver's choice, or a macro left alone. */
  guint n_values; /* to try; one more follows where the start has another */
} TuneAxis;

/* Immutable and shared. */
typedef struct
{
  GArray *axes; /* of TuneAxis: those that were asked for, in order, and then the local sizes; may be empty */
  guint n_variants;
  gboolean start_is_outside; /* it has a value that is not to be tried, and is trial 0 beside the variants */
} TuneSpace;

/* The value at @place, with "auto" or "default" for an empty one. */
const char *tune_axis_show_value (const TuneAxis *self, guint place);

/* How many variants have been tried after @n_trials trials. */
guint tune_space_count_tried (const TuneSpace *self, guint n_trials);

TuneSpace *tune_space_ref (TuneSpace *self);
void tune_space_unref (TuneSpace *self);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TuneSpace, tune_space_unref)

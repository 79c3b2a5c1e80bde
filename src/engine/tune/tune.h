/* Searches the work-group sizes of an experiment's steps, and values of its params and defines, for the fastest variant
 * that is right. The experiment as given is one of them, and wins unless it is clearly beaten. docs/command.md has the
 * method. */

#pragma once

#include "engine/run/request.h"

#define TUNE_DEFAULT_BUDGET 60.0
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

typedef enum
{
  TUNE_TIMED,
  TUNE_SLOW,        /* right, but dropped early: its time is rough */
  TUNE_WRONG,       /* other output, or a write outside a buffer */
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
} TuneTrial;

/* Called on the thread of tune_perform(). */
typedef void (*TuneTrialFunc) (TuneTrial *trial, gpointer data);

typedef struct
{
  const char *const *vary; /* of "NAME=A,B,C"; or NULL */
  gboolean keep_local;     /* leaves the local sizes as they are */
  const char *step;        /* the only step whose local size is searched; NULL for all */
  gboolean exhaustive;     /* tries every variant */
  double budget;           /* seconds after which the search ends; 0 is none */
  guint32 seed;
  TuneTrialFunc report; /* or NULL */
  gpointer report_data;
} TuneOptions;

typedef struct
{
  GError *error;           /* NULL where there is a winner, unless it is G_IO_ERROR_CANCELLED */
  Result *first;           /* the run of the start, which the others are judged by; NULL if there was none */
  TuneSpace *space;        /* NULL if the search did not begin */
  GPtrArray *trials;       /* of TuneTrial, by number */
  TuneTrial *best, *start; /* among the trials, or NULL. After Stop, @best is the start, unless one was far faster. */
  GPtrArray *notes;        /* of sentences, such as one about a macro that no source mentions */
  gboolean out_of_time;
  double total_ms;
} Tuning;

/* Blocks, and always gives an answer. @request's goal is GOAL_RUN. */
Tuning *tune_perform (const Request *request, const TuneOptions *options, Engine *engine, GCancellable *cancellable);
void tuning_free (Tuning *self);

/* Whether the best may be written into the experiment: not in place of a start that works, if nothing showed it to be
 * right. There must be a best. */
gboolean tuning_check_usable (const Tuning *self, GError **error);

/* The trials in a new array: the best, the other finalists, the rest by time, and then those that failed. */
GPtrArray *tuning_rank (const Tuning *self);

/* Whether the experiment as it was given fails; and else its time if the best is clearly faster, or 0. There must be a
 * best. */
gboolean tuning_start_is_wrong (const Tuning *self);
double tuning_get_beaten_ms (const Tuning *self);

/* The value at @place, with "auto" or "default" for an empty one. */
const char *tune_axis_show_value (const TuneAxis *self, guint place);

/* How many variants have been tried after @n_trials trials. */
guint tune_space_count_tried (const TuneSpace *self, guint n_trials);

TuneSpace *tune_space_ref (TuneSpace *self);
void tune_space_unref (TuneSpace *self);

TuneTrial *tune_trial_ref (TuneTrial *self);
void tune_trial_unref (TuneTrial *self);

/* Its value on the axis at this place. */
const char *tune_trial_get_value (const TuneTrial *self, guint axis);

/* "TILE=16, local=16,8" */
char *tune_trial_describe (const TuneTrial *self);

/* Writes its values into @experiment. The start has none to write. */
gboolean tune_trial_apply (const TuneTrial *self, Experiment *experiment, GError **error);

/* "timed", "slow", "wrong", "crashed", "timed-out", "unbuildable" or "illegal", untranslated. */
const char *tune_outcome_get_name (TuneOutcome outcome);

/* A translated word or two for a table: "best", "tie", "dropped early", "wrong"; "" for one that was merely timed. */
const char *tune_trial_get_verdict (const TuneTrial *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tuning, tuning_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TuneSpace, tune_space_unref)

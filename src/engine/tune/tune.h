/* Searches the work-group sizes of an experiment's steps, and values of its params and defines, for the fastest variant
 * that is right. docs/tune.md has the method. */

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
  char *name;   /* of the param, the define or the step */
  char *label;  /* for a column: "TILE", "local", or "local (blur)" where there are several steps */
  GStrv values; /* local sizes are "16,8", smallest first, after "" for the driver's choice where that is allowed */
  guint n_values;
} TuneAxis;

/* Immutable and shared. */
typedef struct
{
  GArray *axes; /* of TuneAxis: those that were asked for, in order, and then the local sizes; may be empty */
  guint n_variants;
} TuneSpace;

typedef enum
{
  TRIAL_TIMED,
  TRIAL_SLOW,        /* right, but dropped early: its time is rough */
  TRIAL_WRONG,       /* other output, or a write outside a buffer */
  TRIAL_CRASHED,     /* it took the driver down */
  TRIAL_TIMED_OUT,   /* endless, or very much slower than the best */
  TRIAL_UNBUILDABLE, /* the compiler refused it */
  TRIAL_ILLEGAL,     /* the device or the experiment does not allow its sizes */
} TrialOutcome;

/* What came of one variant. Immutable and shared. */
typedef struct
{
  guint number; /* from 0, in the order of trying. A finalist is reported a second time, with the same number. */
  TuneSpace *space;
  guint *choices; /* for each axis, the place of its value */
  TrialOutcome outcome;
  char *message;                   /* why it failed; NULL for TRIAL_TIMED and TRIAL_SLOW, and only they have a time */
  double time_ms, low_ms, high_ms; /* the median over all steps, and the range that it is likely to lie in */
  guint n_runs;
  Range local;       /* of the slowest step as it ran; it has no dimensions for the driver's choice */
  gboolean is_start; /* the experiment as it was given */
  gboolean is_finalist;
  gboolean is_best, is_tied; /* a tie is a finalist that cannot be told from the best */
} Trial;

/* Called on the thread of tune_perform(). */
typedef void (*TrialFunc) (Trial *trial, gpointer data);

typedef struct
{
  const char *const *vary; /* of "NAME=A,B,C"; or NULL */
  gboolean keep_local;     /* leaves the local sizes as they are */
  gboolean exhaustive;     /* tries every variant */
  double budget;           /* seconds after which the search ends; 0 is none */
  guint32 seed;
  TrialFunc report; /* or NULL */
  gpointer report_data;
} TuneOptions;

typedef struct
{
  GError *error;       /* NULL where there is a winner, unless it is G_IO_ERROR_CANCELLED */
  Result *first;       /* the run of the experiment as it was given; NULL if the options were refused */
  TuneSpace *space;    /* NULL if the search did not begin */
  GPtrArray *trials;   /* of Trial, by number */
  Trial *best, *start; /* among the trials, or NULL. After Stop, @best is the fastest so far. */
  gboolean out_of_time;
  double total_ms;
} Tuning;

/* Blocks, and always gives an answer. @request's goal is GOAL_RUN. */
Tuning *tune_perform (const Request *request, const TuneOptions *options, Engine *engine, GCancellable *cancellable);
void tuning_free (Tuning *self);

/* The trials, which stay the tuning's: the best, the other finalists, the rest by time, and then those that failed. */
GPtrArray *tuning_rank (const Tuning *self);

TuneSpace *tune_space_ref (TuneSpace *self);
void tune_space_unref (TuneSpace *self);

Trial *trial_ref (Trial *self);
void trial_unref (Trial *self);

/* Its value on the axis at this place. */
const char *trial_get_value (const Trial *self, guint axis);

/* "TILE=16, local=16,8" */
char *trial_describe (const Trial *self);

/* Writes its values into @experiment. */
gboolean trial_apply (const Trial *self, Experiment *experiment, GError **error);

/* "timed", "slow", "wrong", "crashed", "timed-out", "unbuildable" or "illegal", untranslated. */
const char *trial_outcome_get_name (TrialOutcome outcome);

/* A translated word or two for a table: "best", "tie", "dropped early", "wrong"; "" for one that was merely timed. */
const char *trial_get_verdict (const Trial *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tuning, tuning_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TuneSpace, tune_space_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_unref)

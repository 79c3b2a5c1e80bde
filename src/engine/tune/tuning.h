/* What is asked of the tuner, and what it answers. */

#pragma once

#include "engine/result/result.h"
#include "engine/tune/trial.h"

#define TUNE_DEFAULT_BUDGET 60.0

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

void tuning_free (Tuning *self);

/* Fails if the best variant would replace settings that work, with nothing to show that its output is right. Here and
 * below, there must be a best variant. */
gboolean tuning_check_usable (const Tuning *self, GError **error);

/* The trials in a new array: the best, the other finalists, the rest by time, and then those that failed. */
GPtrArray *tuning_rank (const Tuning *self);

/* The first tells whether the experiment as given fails. The second gives its time if it works and a variant has
 * clearly beaten it, and otherwise 0. */
gboolean tuning_start_is_wrong (const Tuning *self);
double tuning_get_beaten_ms (const Tuning *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tuning, tuning_free)

/* A tuning while it is under way, and how it runs a variant. */

#pragma once

#include "engine/run/request.h"
#include "engine/tune/tuning.h"

typedef struct
{
  const Request *request;
  const TuneOptions *options;
  Engine *engine;
  GCancellable *cancellable;
  Tuning *tuning;
  gint64 deadline;

  Experiment *experiment; /* the one that the first run had */
  gboolean is_as_given;   /* otherwise that failed, and this has some of the values to try */
  guint *start;           /* its choices, where it is as given; or NULL */
  GError *loss;           /* of the connection to the device's machine */
  double best_ms;
  guint n_late_checks;
  double overhead, longest_overhead; /* seconds of a right variant's request outside its kernels: the last, the most */
} Tuner;

/* A timed run of the variant with these @choices; with NULL, of the start. */
Request *tuner_make_request (const Tuner *self, const guint *choices);

/* Performs it within a time limit that suits the variant. @known_ms is its time so far, or 0. */
Result *tuner_perform (Tuner *self, Request *request, double known_ms);

gboolean tuner_is_stopped (const Tuner *self);
void tuner_report (const Tuner *self, TuneTrial *trial);

/* The one path from an experiment to a result: sources, build, plan, launches. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/result/result.h"

#define REQUEST_DEFAULT_TIMEOUT 60.0

/* Tells in a sentence what a check is busy with. It may be called on any thread, until the request is done. */
typedef void (*ProgressFunc) (const char *sentence, gpointer data);

typedef struct
{
  Goal goal;
  Experiment *experiment;
  char *device;             /* for engine_find_device() */
  Device *on;               /* owned; if set, it is used in place of @device */
  GHashTable *unsaved;      /* absolute path → GBytes; both are owned */
  gboolean unasked;         /* nobody asked for this build, so it gets only harmless options, and loads no binary */
  gboolean trusts_binaries; /* loads them even if unasked, since the user has asked for that before */
  gboolean as_library;      /* links a library for other programs, which has no kernels of its own */
  char *until;              /* owned; the step after which the run ends, in a loop's last pass; or NULL */
  gboolean lacks_steps;     /* some were taken out, so an expectation may be left without its buffer */
  gboolean overtakes;       /* in a Runner, it ends an older request that keeps it waiting */
  double timeout;           /* in seconds, for the launches; 0 is none */
  Sources *sources;         /* owned; if set, an earlier result's, to be built in place of what the files hold by now */
  Plan *like;               /* owned; if set, its guesses are repeated where they fit */
  RepeatRule repeat;        /* for GOAL_RUN: if it is on, the result has a measurement */

  gboolean may_skip_groups; /* a check of a large range runs only the first and last work-group of each launch */
  ProgressFunc progress;    /* or NULL */
  gpointer progress_data;
} Request;

/* Copies @experiment. */
Request *request_new (Goal goal, const Experiment *experiment);
void request_free (Request *self);

/* Blocks, and always gives a result. Cancelling ends the worker, if it is busy with this request. */
Result *request_perform (const Request *self, Engine *engine, GCancellable *cancellable);

typedef Result *(*Performer) (const Request *request, Engine *engine, GCancellable *cancellable);

/* For one of many runs that are judged: a second try, if the worker was killed from outside. */
Result *request_perform_unattended (const Request *self, Performer performer, Engine *engine,
                                    GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

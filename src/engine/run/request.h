/* A request asks the engine to take an experiment as far as a goal: to build it, plan it, run it or check it. Its maker
 * sets the options, and then hands it to request_perform() or a Runner, which only read it. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/plan/planner.h"
#include "engine/result/result.h"

#define REQUEST_DEFAULT_TIMEOUT 60.0

/* Where a request runs and what it may do, whatever its goal. A request has a copy of its own, which never changes. */
typedef struct
{
  Device *device;           /* or NULL, and then it is found by @device_query */
  const char *device_query; /* as engine_find_device() takes it */
  GHashTable *unsaved;      /* from unsaved_new(), or NULL. Nothing is added once a request has it. */
  double timeout;           /* in seconds, for the launches; 0 is none */
  gboolean in_background;   /* the user did not ask for it, so it gets only harmless options and runs no native code */
  gboolean trusts_binaries; /* loads a binary in the background too, since the user has asked for it before */
} Context;

typedef struct
{
  Sources *sources;    /* owned; if set, an earlier result's, to be built in place of what the files hold by now */
  gboolean as_library; /* links a library for other programs, which has no kernels of its own */
} BuildOptions;

typedef struct
{
  RepeatRule repeat; /* if it is on, the result has a measurement */
} RunOptions;

typedef struct
{
  gboolean full; /* GOAL_CHECK ignores the experiment's [check] sizes, as GOAL_BOUNDS always does */
  Plan *plan;    /* owned; if set, an earlier result's, to be checked as it is, with no plain build and no planning */

  /* For grading, with GOAL_CHECK. The last two need @counts, and then change nothing in the program that is built. */
  gboolean refuses_native;   /* assembly, calls out of OpenCL C and recursion fail; what cannot be checked is not run */
  gboolean counts;           /* the result has Counts */
  gboolean ignores_barriers; /* barriers keep no accesses apart, so a race shows that one is needed */
  gboolean refuses_equal_writes; /* two writes of one value are a race too */
} CheckOptions;

/* Tells in a sentence what a long request is busy with. It may be called on any thread, until the request is done. */
typedef struct
{
  void (*func) (const char *sentence, gpointer data); /* or NULL */
  gpointer data;
  void (*queued) (gboolean is_queued, gpointer data); /* or NULL; called around a wait for the device's worker */
} RequestProgress;

typedef struct
{
  Goal goal;
  const Context *context;
  Experiment *experiment;

  /* Each stage reads its own. */
  BuildOptions build;
  PlanOptions plan;
  RunOptions run;
  CheckOptions check;
  RequestProgress progress;
} Request;

/* Copies @context and @experiment. A NULL @context means the default device and time limit. */
Request *request_new (Goal goal, const Context *context, const Experiment *experiment);

/* The same request with all its options, for @device. */
Request *request_copy (const Request *self, Device *device);
void request_free (Request *self);

/* Replaces the context by a copy of @context, which may borrow from the old one. */
void request_set_context (Request *self, const Context *context);

/* The same, where only the device differs. With NULL, it is found by the context's query. */
void request_set_device (Request *self, Device *device);

/* A table of texts that stand in for files: GBytes by absolute path. It owns both. */
GHashTable *unsaved_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

/* A request while it is being performed, and the three stages that every goal is made of:
 *
 *   job_build()   the experiment's files → Sources → Build
 *   job_plan()    that, and then → Plan
 *   job_run()     that, and then → launches → buffers and findings */

#pragma once

#include "engine/build/builder.h"
#include "engine/run/caches.h"
#include "engine/run/request.h"

/* Callbacks for work that takes a kernel run of its own. The last two get the Job as their data. */
typedef struct
{
  MacroFunc ask_macros; /* or NULL */
  EvaluateFunc evaluate;
  ReferenceFunc expect_reference;
} Services;

typedef struct
{
  const Request *request;
  Engine *engine;
  const Services *services;
  GCancellable *cancellable;
  Result *result;     /* filled in stage by stage */
  guint64 max_passes; /* how many passes to plan of a loop that can end early */

  /* Set by job_build(), and held until the job ends. */
  SupervisorTurn *turn;
  Helper *worker;
  Caches *caches;

  Device *expression_device; /* has the worker that evaluates expressions, while a plan is being made */
} Job;

/* Fills in job->result. On failure, it sets that result's error and returns FALSE. */
typedef gboolean GoalFunc (Job *job);

#define GOAL_DECLARATION(goal, function) GoalFunc function;
GOALS (GOAL_DECLARATION)

/* Makes a job of @request and calls @func on it. Blocks, and always gives a result. */
Result *job_perform (GoalFunc *func, const Request *request, Engine *engine, const Services *services,
                     GCancellable *cancellable);

/* Performs a request from within the job @self. It must use another worker, since @self has locked its own. */
Result *job_perform_inner (const Job *self, GoalFunc *func, const Request *request);

/* Whether to run expr: specs and references. They are native code on a CPU, so merely opening a file must not. */
gboolean job_may_compute (const Job *self);

/* For the job's worker, once it has one. */
Builder job_get_builder (const Job *self);

/* Pieces of the stages, for a goal that has its own order. The first finds the device and waits for its turn. The
 * second replaces a worker that a run has ended. The third launches the result's plan, which the worker has built. */
gboolean job_take_worker (Job *self, GError **error);
gboolean job_renew_worker (Job *self, GError **error);
gboolean job_launch (Job *self);

/* The work that a project has the engine do: it turns the experiment into Requests, performs them off the main loop,
 * and puts what comes back into the project's results. A pause after an edit starts a preview, and a check of
 * bounds may follow a run.
 *
 * Properties: "state", "progress" and "goal". The last is notified for each new request. */

#pragma once

#include "app/project/experiment-doc.h"
#include "app/project/results.h"
#include "engine/runner.h"

typedef enum
{
  JOB_IDLE,
  JOB_QUIET, /* an automatic run has only just begun; views show no spinner yet, so that nothing flickers */
  JOB_BUSY,  /* a request runs, or waits for a device */
} JobState;

typedef enum
{
  JOB_PLAIN = 0,
  JOB_OVERTAKE = 1 << 0,  /* end an older request that keeps this one waiting */
  JOB_AUTOMATIC = 1 << 1, /* begin in JOB_QUIET */
  JOB_FULL_SIZE = 1 << 2, /* a check ignores the experiment's [check] sizes */
  JOB_PREVIEW = 1 << 3,   /* the user did not ask for it; see studio_job_preview() */
} JobOptions;

#define STUDIO_TYPE_JOB (studio_job_get_type ())
G_DECLARE_FINAL_TYPE (StudioJob, studio_job, STUDIO, JOB, GObject)

/* Sets the device and the time limit in @context, and adds the editor's texts to its table of unsaved ones. */
typedef void (*ContextProvider) (StudioJob *job, Context *context, gpointer data);

/* Read these directly. */
struct _StudioJob
{
  GObject parent_instance;

  JobState state;
  char *progress;     /* a sentence about what a check is doing, or NULL until it has said anything */
  gboolean is_queued; /* its request waits for the device's worker, which other work is using */
  char *until;        /* see studio_job_set_until() */

  /*< private >*/
  Engine *engine;
  StudioExperimentDoc *doc;
  StudioResults *results;
  ContextProvider provider;
  gpointer provider_data;

  Runner *runner;          /* while it is busy, the job holds a reference to itself, for the request's progress */
  GPtrArray *side_runners; /* one for each studio_job_perform_async() */
  GPtrArray *tasks;        /* the GCancellables of studio_job_add_task() */
  const char *activity;    /* of the newest of those */
  Goal goal, side_goal;    /* of the newest request of each kind */
  JobOptions options;
  gboolean waits_for_device, is_pending;
  guint preview_timer, quiet_timer;

  gboolean checks_bounds;
  const Result *awaited; /* the newest run, while the runner checks its bounds and so keeps it alive */
  Result *verdict;       /* that check's result, while it waits for @settle_timer */
  guint settle_timer;
};

StudioJob *studio_job_new (Engine *engine, StudioExperimentDoc *doc, StudioResults *results);

/* @provider is called for each request. With NULL, requests get the default device and time limit. */
void studio_job_set_provider (StudioJob *self, ContextProvider provider, gpointer data);

/* Starts GOAL_PLAN (the Build button), GOAL_RUN or GOAL_CHECK. If a request is running, this one follows it. */
void studio_job_start (StudioJob *self, Goal goal, JobOptions options);

/* Builds and plans, so that parameters and guesses can be shown. It launches nothing, and does nothing while a request
 * of the user's is running. */
void studio_job_preview (StudioJob *self);

/* Ends all requests, also those of studio_job_perform_async(), all tasks, and a check of bounds. */
void studio_job_stop (StudioJob *self);

/* While the devices are still being listed, the newest request waits instead of failing. */
void studio_job_set_waits_for_device (StudioJob *self, gboolean waits);

/* Whether a check of bounds follows each run; at first none does. The job is idle meanwhile. A run that gets no check
 * comes with the verdict that it is unchecked. */
void studio_job_set_checks_bounds (StudioJob *self, gboolean checks_bounds);

/* Whether the last result is a run whose verdict is still to come. */
gboolean studio_job_awaits_verdict (StudioJob *self);

/* The step after which runs end, so that the viewer shows the buffers as it leaves them. NULL runs all steps. */
void studio_job_set_until (StudioJob *self, const char *step);

/* These two describe the request that runs or, when none does, the last one. */
Goal studio_job_get_goal (StudioJob *self);
gboolean studio_job_is_preview (StudioJob *self);

/* Whether it is busy with more than a preview. */
gboolean studio_job_works_for_user (StudioJob *self);

/* A sentence on what it is waiting for, or on its newest task; NULL where its goal says what it does. */
const char *studio_job_get_activity (StudioJob *self);

/* For work that a page does with the engine itself: the job is busy until the task is removed, and Stop cancels it.
 * @activity is a static sentence. */
void studio_job_add_task (StudioJob *self, GCancellable *task, const char *activity);
void studio_job_remove_task (StudioJob *self, GCancellable *task);

/* A request for the experiment as it stands, with the provider's context. The caller owns it. Asking for a
 * run ends any check of bounds, which would spoil its times. */
Request *studio_job_make_request (StudioJob *self, Goal goal);

/* Takes @request and performs it alongside any other. It makes the job busy, but its result goes to the caller only. */
void studio_job_perform_async (StudioJob *self, Request *request, GAsyncReadyCallback callback, gpointer data);
Result *studio_job_perform_finish (GAsyncResult *result);

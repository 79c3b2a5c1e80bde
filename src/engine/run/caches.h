/* What the engine keeps between requests, for each Supervisor. Use it only while holding that SupervisorTurn. */

#pragma once

#include "engine/devices/device.h"
#include "engine/plan/inputs.h"

typedef struct
{
  Inputs *inputs;
  GHashTable *rewritten;    /* the rewriter's answers, by program and options */
  Device *reference_device; /* has the worker that runs references; NULL until one is needed */
  GHashTable *references;   /* their Results, by the digest of their plans */

  /* For the checks that follow runs. They take no turn, so these two have a lock of their own. */
  GMutex bounds_lock;
  Device *bounds_device;      /* has the worker for those checks; NULL until one is needed */
  GHashTable *bounds_results; /* Results with only their findings, by the digest of the plan and device */

  /* These are about one worker, and are emptied when another takes its place. */
  GWeakRef worker;
  GPtrArray *builds;        /* for builder_build() */
  GHashTable *sent_inputs;  /* the keys of the inputs that it holds */
  GPtrArray *image_formats; /* a matrix for each of its devices; empty until an image needs them */
} Caches;

/* The supervisor owns them. */
Caches *caches_get (Supervisor *supervisor);

/* Forgets what was known of any worker but @worker. */
void caches_set_worker (Caches *self, Helper *worker);

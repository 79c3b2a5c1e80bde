/* Has a worker carry out a plan: sends it the inputs, makes the call, and reads buffers, times and failures into the
 * Result. */

#pragma once

#include "engine/run/caches.h"
#include "engine/run/request.h"

/* What a run with probes has besides its plan. Each kernel gets the arguments of OPCL_PARAMETERS in kernels/probes. */
typedef struct
{
  const Build *build; /* which the worker holds, in place of the plan's */
  GBytes *table;
  gsize records_size;
  guint64 *scratch_sizes, *local_sizes; /* for each step, in bytes; a local size of 0 leaves that argument out */

  /* Gets the records of a run that has ended, and tells whether its buffers and times are to go into the result. */
  gboolean (*take_records) (GBytes *records, gpointer data);
  gpointer data;
} Probing;

/* Fills in the rest of @result, which has its device and plan. Findings are no failure here. @probing may be NULL. */
gboolean execution_run (Helper *worker, Caches *caches, Result *result, const Request *request, const Probing *probing,
                        GCancellable *cancellable, GError **error);

/* A plan's program with probes in it: the rewriter adds the marks, and kernels/probes says what happens at them. */
#pragma once

#include "engine/run/job.h"

/* The rewriter's answer for the job's plan. With @all it has marks for every kind of fault, and otherwise for bounds.
 * The error is a sentence on why the program cannot be checked. */
Rewritten *instrumented_rewrite (const Job *job, gboolean all, GError **error);

/* What the probes are compiled for. */
typedef struct
{
  gboolean all;
  gboolean group_is_local; /* the shadows of local memory have room there */
} ProbeOptions;

/* Builds it on the job's worker. Where the driver refuses it, the error says so as above. */
Build *instrumented_build (const Job *job, const Rewritten *rewritten, const ProbeOptions *options, GError **error);

/* How many entries the log of its records has. */
guint instrumented_get_log_length (const Rewritten *rewritten);

/* Where a site, an object or a gap is in @sources. */
Place instrumented_locate (const Sources *sources, SitePlace place);

/* Counts of what a kernel really did: the simulator counts its instructions, and prelude.cl its loops' passes. Grading
 * uses them in place of the text, where code that never runs, comments and unused declarations would count too. */

#pragma once

#include "engine/result/result.h"

/* Makes a worker's simulator count instructions. */
#define RUN_COUNTS_ENVIRONMENT "{'OCLGRIND_INST_COUNTS': '1'}"

typedef struct
{
  guint64 work_items;
  guint64 passes;  /* through any loop, by all work-items */
  guint64 busiest; /* the most by one work-item */
} LaunchCounts;

typedef struct
{
  GString *instructions; /* a line for each kind that ran: "8 - load local (32 bytes)" */
  GArray *launches;      /* of LaunchCounts */
} RunCounts;

/* @result is of a source that follows prelude.cl. */
RunCounts *run_counts_read (const Result *result);
void run_counts_free (RunCounts *self);

/* Whether an instruction ran that matches the regular expression. */
gboolean run_counts_match (const RunCounts *self, const char *pattern);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RunCounts, run_counts_free)

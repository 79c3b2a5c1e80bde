/* What a kernel really did, from the simulator's count of its instructions and our own count of its loops' passes. Code
 * that never runs, comments and unused declarations leave no trace in either. */

#pragma once

#include "engine/result/result.h"

/* For the worker that takes a census. */
#define CENSUS_ENVIRONMENT "{'OCLGRIND_INST_COUNTS': '1'}"

typedef struct
{
  guint64 work_items;
  guint64 passes;  /* through any loop, by all work-items */
  guint64 busiest; /* the most by one work-item */
} CensusLaunch;

typedef struct
{
  GString *instructions; /* a line for each kind that ran: "8 - load local (32 bytes)" */
  GArray *launches;      /* of CensusLaunch */
} Census;

/* @result is of a source that follows prelude.cl. */
Census *census_read (const Result *result);
void census_free (Census *self);

/* Whether an instruction ran that matches the regular expression. */
gboolean census_saw (const Census *self, const char *pattern);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Census, census_free)

/* The flags --repeat and --budget, and the timings that "opcl run" prints. */

#pragma once

#include "cli/invocation.h"
#include "engine/run/request.h"

typedef struct Timings Timings;

/* Adds --repeat and --budget to the flags that @invocation parses. */
Timings *timings_new (Invocation *invocation);
void timings_free (Timings *self);

/* Has @request repeat as the flags say. */
gboolean timings_apply (const Timings *self, Request *request, GError **error);

/* Prints a measurement, with its verdict against the last one that was reported; or adds that and the timeline to
 * @document, which has its steps. @build_ms is what a build took that was made ahead for @result. */
void timings_report (Timings *self, const Result *result, double build_ms, json_object *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Timings, timings_free)

/* A plan as the data that the templates read. What a user named reaches them as a plain identifier, or else under a key
 * that they only ever quote: "name", "output" and "path". */

#pragma once

#include "engine/report/json-value.h"
#include "engine/result/plan.h"

/* Sets "buffers", "steps" and "stages" in @outline, and adds the inputs to @files, which maps paths to GBytes. */
void outline_describe (const Plan *plan, const Experiment *experiment, json_object *outline, GHashTable *files);

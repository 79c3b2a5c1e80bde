/* Describes a plan as JSON data for the templates of host code. A name that the user chose appears as a plain
 * identifier, or under a key that the templates always quote: "name", "output" and "path". */

#pragma once

#include "engine/report/json-value.h"
#include "engine/result/plan.h"

/* Sets "buffers", "steps" and "stages" in @description, and adds the inputs to @files, which maps paths to GBytes. */
void template_data_add_plan (const Plan *plan, const Experiment *experiment, json_object *description,
                             GHashTable *files);

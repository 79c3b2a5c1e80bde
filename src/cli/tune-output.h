/* A tuning as a table, and as JSON. */

#pragma once

#include "engine/report/json-value.h"
#include "engine/tune/tune.h"

/* Without @all, it leaves out the slower variants and repeated failures. */
void tune_output_print (const Tuning *tuning, gboolean all);
void tune_output_add_json (json_object *document, const Tuning *tuning);

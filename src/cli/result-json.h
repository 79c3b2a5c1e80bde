/* A result as the JSON object of "build" and "run". */

#pragma once

#include "engine/report/json-value.h"
#include "engine/result/result.h"

/* Has every list that a reader may look for, empty, so that a failure has the same form as a success. */
json_object *result_json_new (void);

/* Adds the device, the log, the diagnostics and the kernels, after those of any earlier build. */
void result_json_add_build (json_object *document, const Result *result);

/* Adds the rest. The values of @slices go straight to stdout when invocation_finish() writes the document. */
void result_json_add_run (json_object *document, const Result *result, GArray *slices);

/* The arrays that specs describe, kept from one plan to the next. One thread uses it at a time. */

#pragma once

#include "array/statistics.h"
#include "engine/run/evaluator.h"

typedef struct Inputs Inputs;

/* Those of a supervisor, for whoever has its turn. */
Inputs *inputs_of_supervisor (Supervisor *supervisor);

/* Gives the array, and sets @key to text that is equal only for equal bytes. A file that it reads, or would have read,
 * is added to @watched. The other arguments are those of spec_make_array(). */
Array *inputs_get (Inputs *self, Evaluator *evaluator, const Spec *spec, const ElementType *type, const char *name,
                   const char *folder, const ReadOptions *options, GPtrArray *watched, char **key, GError **error);

/* Of the array that was given with @key, worked out once. */
const Statistics *inputs_get_statistics (Inputs *self, const char *key);

/* Drops the arrays that have not been asked for since the last sweep. */
void inputs_sweep (Inputs *self);

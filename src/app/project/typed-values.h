/* Remembers each value that the user typed into an experiment. When a parameter is removed from the kernel, its
 * argument is taken out of the experiment so that the run does not fail; from here it is restored if the parameter
 * returns. Also has the lookups that match an experiment's steps with a build's kernels. */

#pragma once

#include "engine/result/plan.h"

/* From field_table_new(): each Field's text, or NULL. */
typedef GHashTable TypedValues;

/* @value is NULL for a field that was cleared. */
void typed_values_record (TypedValues *self, Field field, const char *value);
gboolean typed_values_contain (TypedValues *self, Field field);

/* Follows a group that has been renamed or, with a NULL @new_name, removed. */
void typed_values_move (TypedValues *self, Field group, const char *new_name);

/* Removes and restores arguments in @experiment to match the kernels of a successful @build. A step that names no
 * kernel gets the first. Returns whether @experiment changed. */
gboolean typed_values_fit (TypedValues *self, Experiment *experiment, const Build *build);

/* The names of the steps in the order in which they run; there is at least one. */
GStrv steps_list (const Experiment *experiment);

/* The kernel that @step launches, or NULL. @build may be NULL. */
const Kernel *step_find_kernel (const Experiment *experiment, const char *step, const Build *build);

/* The field that gives the parameter at @position in @step, by name or by number. Where none is set, the one by name.
 * Its strings belong to the experiment, @step and @kernel. */
Field step_find_argument (const Experiment *experiment, const char *step, const Kernel *kernel, int position);

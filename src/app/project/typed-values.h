/* Remembers each value that the user typed into an experiment. When a parameter is removed from the kernel, its
 * argument is taken out of the experiment so that the run does not fail; from here it is restored if the parameter
 * returns. Also has the lookups that match an experiment's steps with a build's kernels. */

#pragma once

#include "engine/result/plan.h"

#define ARGUMENT_PREFIX "arg."

typedef struct TypedValues TypedValues;

TypedValues *typed_values_new (void);
void typed_values_free (TypedValues *self);

/* @value is NULL for a field that was cleared. */
void typed_values_record (TypedValues *self, const char *group, const char *key, const char *value);
gboolean typed_values_contain (TypedValues *self, const char *group, const char *key);

/* Follows a group that has been renamed or, with a NULL @new_group, removed. */
void typed_values_move (TypedValues *self, const char *group, const char *new_group);

/* Removes and restores arguments in @experiment to match the kernels of a successful @build. A step that names no
 * kernel gets the first. Returns whether @experiment changed. */
gboolean typed_values_fit (TypedValues *self, Experiment *experiment, const Build *build);

/* The names of the steps in the order in which they run; there is at least one. */
GStrv steps_list (const Experiment *experiment);

/* The experiment's group for a step. */
char *step_get_group (const char *step);

/* The kernel that @step launches, or NULL. @build may be NULL. */
const Kernel *step_find_kernel (const Experiment *experiment, const char *step, const Build *build);

/* The key of a step's @group for the parameter at @position, which a file may give by number; or NULL. */
char *step_find_argument_key (const Experiment *experiment, const char *group, const Kernel *kernel, int position);

/* What the user typed into an experiment. An argument whose parameter has gone from the kernel is set aside, so that it
 * does not fail the run, and is put back when the parameter returns. */

#pragma once

#include "engine/result/plan.h"

#define ARGUMENT_PREFIX "arg."

typedef struct Entries Entries;

Entries *entries_new (void);
void entries_free (Entries *self);

/* @value is NULL for a field that was cleared. */
void entries_record (Entries *self, const char *group, const char *key, const char *value);
gboolean entries_contain (Entries *self, const char *group, const char *key);

/* Follows a group that has been renamed or, with a NULL @new_group, removed. */
void entries_move (Entries *self, const char *group, const char *new_group);

/* Fits @experiment to the kernels of a good @build; a step that must choose among them gets the first. Returns whether
 * it changed. */
gboolean entries_fit (Entries *self, Experiment *experiment, const Build *build);

/* The names of the steps in the order in which they run; there is at least one. */
GStrv steps_list (const Experiment *experiment);

/* The experiment's group for a step. */
char *step_get_group (const char *step);

/* The kernel that @step launches, or NULL. @build may be NULL. */
const Kernel *step_find_kernel (const Experiment *experiment, const char *step, const Build *build);

/* The key of a step's @group for the parameter at @position, which a file may give by number; or NULL. */
char *step_find_argument_key (const Experiment *experiment, const char *group, const Kernel *kernel, int position);

/* Edits to the structure of an experiment. They keep its comments, and the names by which its parts refer to each
 * other. A part is a step, a loop, a buffer or a param, and its kind is one of those four. */

#pragma once

#include "engine/experiment/experiment.h"

/* The names of all parts of a kind. Steps are in the order in which they run, as far as faulty loops allow. */
GStrv pipeline_list (const Experiment *self, GroupKind kind);
gboolean pipeline_contains (const Experiment *self, GroupKind kind, const char *name);

/* The names in a value such as "diffuse; test", which may be NULL. */
GStrv pipeline_split_names (const char *list);

/* The name of the loop that repeats @step, or NULL. */
char *pipeline_find_loop (const Experiment *self, const char *step);

/* @stem, with a number after it if it is taken. */
char *pipeline_make_name (const Experiment *self, GroupKind kind, const char *stem);

/* Refuses a name that is taken, or that other fields could not refer to. */
gboolean pipeline_check_name (const Experiment *self, GroupKind kind, const char *name, GError **error);

gboolean pipeline_rename (Experiment *self, GroupKind kind, const char *name, const char *new_name, GError **error);

/* Removing the last step of a loop removes the loop. Removing a loop keeps its steps. */
void pipeline_remove (Experiment *self, GroupKind kind, const char *name);

/* Moves @step one place. From the edge of its loop, it takes the loop along. Returns FALSE where it can go no
 * further. */
gboolean pipeline_move_step (Experiment *self, const char *step, gboolean later);

/* Takes @step out of its loop, and puts it into @loop unless that is NULL. */
void pipeline_set_loop (Experiment *self, const char *step, const char *loop);

/* The spec that reads the file at the absolute @path: relative to the experiment's folder, where it lies near it. */
char *pipeline_make_file_spec (const Experiment *self, const char *path);

/* Puts @prefix before the relative path of each data file. */
void pipeline_prefix_files (Experiment *self, const char *prefix);

/* The same experiment, with the same data files, as the file beside @source_path. */
Experiment *pipeline_move_beside (const Experiment *self, const char *source_path, GError **error);

/* What to build and run, as the text that a person wrote. A file, the command's flags and the window's fields all fill
 * in the same groups and keys: ("experiment", "source"), ("params", "n"), ("buffer out", "data"), ("step sum",
 * "arg.n"). One thread uses an experiment at a time. */

#pragma once

#include <gio/gio.h>

typedef struct Experiment Experiment;

/* An experiment that names @source_path and leaves the rest to guesses. The file need not exist. */
Experiment *experiment_new (const char *source_path);

/* @path need not exist: it is for messages and for the folder. */
Experiment *experiment_parse (GBytes *text, const char *path, GError **error);

/* Opens an experiment file, or a source file. With @use_sibling, "x.cl" picks up the "x.opcl" beside it. */
Experiment *experiment_open (const char *path, gboolean use_sibling, GError **error);

/* Where the experiment that belongs to a source file would lie: "x.opcl" for "x.cl". */
char *experiment_get_sibling_path (const char *source_path);

Experiment *experiment_copy (const Experiment *self);
void experiment_free (Experiment *self);

/* The experiment file's path as it was given, or NULL if there is none. */
const char *experiment_get_path (const Experiment *self);

/* Where relative paths start. It is itself relative if the path given was, so that messages stay short. */
const char *experiment_get_folder (const Experiment *self);

/* A path that the experiment names, joined to the folder unless it is absolute. Where ".." leaves a link, it is
 * the absolute path that this leads to. */
char *experiment_resolve_path (const Experiment *self, const char *path);

/* The source files, joined to the folder: "source=a.cl;b.cl" has two, and ";;" is a semicolon in a name. "x.opcl" means
 * "x.cl" where it names none. A source is OpenCL C, SPIR-V, a saved binary or library, or "builtin:KERNEL". */
GStrv experiment_get_source_paths (const Experiment *self, GError **error);

/* The first of them. */
char *experiment_get_source_path (const Experiment *self, GError **error);

/* Makes these the sources. Each path is absolute, or starts at the folder. */
gboolean experiment_set_sources (Experiment *self, const char *const *paths, GError **error);

/* The names of all groups of a kind, in order: "integrate" and "sum" for "step". */
GStrv experiment_list_groups (const Experiment *self, const char *kind);

/* Empty where there is no such group. */
GStrv experiment_list_keys (const Experiment *self, const char *group);

/* The value as it was written, or NULL. A backslash is an ordinary character. */
char *experiment_get (const Experiment *self, const char *group, const char *key);
gboolean experiment_has (const Experiment *self, const char *group, const char *key);

/* The text of each param by its name, for formula_expand(). */
GHashTable *experiment_get_params (const Experiment *self);

/* The value with its formulas replaced; NULL without an error where it is not set, or empty. */
gboolean experiment_expand (const Experiment *self, const char *group, const char *key, char **value, GError **error);

/* Puts "x.opcl:12: " before the message of @error, where the key's value is the file's. A NULL @key means the group. */
void experiment_locate_error (const Experiment *self, const char *group, const char *key, GError **error);

/* Makes the group where needed. A NULL @value removes the key. Refuses a group, a key or a value that a file could not
 * have, and drops the spaces around a value. A key keeps its place, but an "arg." key moves to the end. */
gboolean experiment_set (Experiment *self, const char *group, const char *key, const char *value, GError **error);
void experiment_remove_group (Experiment *self, const char *group);

/* The file's text, comments included. */
char *experiment_to_text (const Experiment *self);

/* What to save in @path, so that neither the keys that were changed since @self was read nor an edit that was made to
 * the file meanwhile is lost. Where the two cannot be joined, the error lists the changed keys. Blocks. */
Experiment *experiment_merge_with_file (const Experiment *self, const char *path, gboolean *was_edited, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Experiment, experiment_free)

/* An experiment says what to build and run: the sources, params, buffers, steps and loops. It is the text that a person
 * wrote in an .opcl file, with its comments and order; the command's flags and the window's fields edit that same text.
 * field.h names its parts. One thread uses an experiment at a time. */

#pragma once

#include <gio/gio.h>

#include "engine/experiment/field.h"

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

/* The names of the steps, buffers, loops or references, in the file's order. For GROUP_PARAMS, GROUP_CHECK and
 * GROUP_SLIDERS, the params that this group lists. */
GStrv experiment_list_names (const Experiment *self, GroupKind kind);

/* The fields that are set in one group, in order; with a NULL @name, in all groups of @kind; with GROUP_NONE, in all
 * groups. A field without a key ends the list. Free it with g_free(): its strings belong to the experiment. */
Field *experiment_list_fields (const Experiment *self, GroupKind kind, const char *name);

/* The value as it was written, valid until that field changes; or NULL. A group that exists gives "". */
const char *experiment_get (const Experiment *self, Field field);

/* The text of each param by its name, for formula_expand(). */
GHashTable *experiment_get_params (const Experiment *self);

/* Sets @value to a copy with its formulas replaced, or to NULL where the field is not set or is empty. */
gboolean experiment_expand (const Experiment *self, Field field, char **value, GError **error);

/* Puts "x.opcl:12: " before the message of @error, if the field comes from a file. Returns FALSE. */
gboolean experiment_locate_error (const Experiment *self, Field field, GError **error);

/* Adds the group where needed. A NULL @value removes the key. Refuses a name or a value that a file could not hold, and
 * drops the spaces around a value. A key keeps its place, but an argument moves to the end of its step. */
gboolean experiment_set (Experiment *self, Field field, const char *value, GError **error);

/* Sets a buffer's data, and removes the keys that told how to read the old data: shape, format and columns. */
gboolean experiment_replace_data (Experiment *self, const char *buffer, const char *spec, GError **error);

/* Removes a key, or a whole group. A param takes its slider and its value under [check] with it. */
void experiment_remove (Experiment *self, Field field);
void experiment_remove_from_buffers (Experiment *self, BufferKey key);

/* The file's text, comments included. */
char *experiment_to_text (const Experiment *self);

/* What to save in @path, so that neither the keys that were changed since @self was read nor an edit that was made to
 * the file meanwhile is lost. Where the two cannot be joined, the error lists the changed keys. Blocks. */
Experiment *experiment_merge_with_file (const Experiment *self, const char *path, gboolean *was_edited, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Experiment, experiment_free)

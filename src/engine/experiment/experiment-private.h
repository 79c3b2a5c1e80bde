/* How an experiment is stored, for the files that read, write and edit one. */

#pragma once

#include "engine/experiment/field.h"

typedef struct Experiment Experiment;

/* A group's heading, or a key under it. A line that is removed stays in the index, so it gets its comment back if it is
 * set again, and its field is valid for as long as the experiment. */
typedef struct
{
  Field *field;
  char *value;     /* "" for a heading; NULL once the line is removed */
  char *comment;   /* the comments and empty lines above it, each with its line end; or NULL */
  guint number;    /* in the file; 0 if the value does not come from there */
  GPtrArray *keys; /* of Line, under a heading */
} Line;

struct Experiment
{
  char *path;
  char *folder;
  GPtrArray *groups; /* of Line: the headings, in order */
  GHashTable *index; /* from Field to Line; it owns both */
  char *last_comment;
  gboolean has_crlf;
  GBytes *read_text; /* what it was parsed from, or NULL */
};

Experiment *experiment_new_empty (const char *path, const char *path_in_folder);

Line *experiment_find_line (const Experiment *self, Field field);

/* Like experiment_set(), but it checks nothing, and a heading can be set too. */
Line *experiment_put (Experiment *self, Field field, const char *value);

/* Refuses a key or a value that the rest of the experiment, or this version, has no use for. */
gboolean experiment_check_setting (const Experiment *self, Field field, const char *value, GError **error);

/* Renames a key, or a group if @field has no key, and keeps its place and comments. @name must be free. */
void experiment_rename (Experiment *self, Field field, const char *name);

/* @steps must name each step once. */
void experiment_order_steps (Experiment *self, GStrv steps);

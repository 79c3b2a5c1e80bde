/* What the files that read, write and edit an experiment share. */

#pragma once

#include "engine/experiment/experiment.h"

/* What a file has around a group or a key. GKeyFile keeps no line numbers, and when a key is added it parts the next
 * group from its comment. */
typedef struct
{
  guint line;    /* 0 once the value no longer comes from the file */
  char *comment; /* the comments and empty lines above it, each with its line end */
} Origin;

struct Experiment
{
  char *path;
  char *folder;
  GKeyFile *values;
  GHashTable *origins;
  char *last_comment;
  gboolean has_crlf;
  GBytes *read_text; /* what it was parsed from, or NULL */
};

Experiment *experiment_new_empty (const char *path, const char *path_in_folder);

/* Unlike g_key_file_set_value(), it leaves a new group empty. */
void experiment_add_group (Experiment *self, const char *checked_group);

/* A NULL @key means the group itself. */
Origin *experiment_find_origin (const Experiment *self, const char *group, const char *key);
void experiment_add_origin (Experiment *self, const char *group, const char *key, guint line, const char *comment);

/* Refuses a key or a value that the rest of the experiment, or this version, has no use for. */
gboolean experiment_check_setting (const Experiment *self, const char *group, const char *key, const char *value,
                                   GError **error);

/* The groups whose keys name params. */
extern const char *const experiment_param_groups[];

/* Each keeps places and comments. The new name must be free, and @steps must name each step once. */
void experiment_rename_group (Experiment *self, const char *group, const char *checked_group);
void experiment_rename_key (Experiment *self, const char *group, const char *key, const char *checked_key);
void experiment_order_steps (Experiment *self, GStrv steps);

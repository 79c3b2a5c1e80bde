/* The groups and keys that an experiment can have. A Field names one of them: step_field ("blur", STEP_LOCAL) is the
 * key "local" under [step blur]. Each kind of group has its own enum of keys, so a wrong key does not compile. */

#pragma once

#include <glib.h>

typedef enum
{
  GROUP_NONE,
  GROUP_EXPERIMENT,
  GROUP_PARAMS,
  GROUP_CHECK,   /* the smaller values that params take in a check */
  GROUP_SLIDERS, /* the range over which each param can be dragged */
  GROUP_LESSON,
  GROUP_BUFFER, /* from here on, there can be several of a kind, and each has a name */
  GROUP_LOOP,
  GROUP_STEP,
  GROUP_REFERENCE, /* a step of the program that computes the expected values */
} GroupKind;

typedef enum
{
  EXPERIMENT_FORMAT,
  EXPERIMENT_SOURCE,
  EXPERIMENT_OPTIONS,
  EXPERIMENT_REFERENCE,
  EXPERIMENT_REFERENCE_OPTIONS,
} ExperimentKey;

typedef enum
{
  LESSON_ORDER,
  LESSON_TRY,
  LESSON_USES,
} LessonKey;

typedef enum
{
  BUFFER_DATA,
  BUFFER_EXPECT,
  BUFFER_WHEN,
  BUFFER_TOLERANCE,
  BUFFER_MISMATCHES,
  BUFFER_IMAGE,
  BUFFER_SHAPE,
  BUFFER_FORMAT,
  BUFFER_COLUMNS,
} BufferKey;

typedef enum
{
  LOOP_STEPS,
  LOOP_COUNT,
  LOOP_SWAP,
  LOOP_RESET,
  LOOP_WHILE,
} LoopKey;

typedef enum
{
  STEP_KERNEL,
  STEP_GLOBAL,
  STEP_LOCAL,
  STEP_OFFSET,
  STEP_PARAMETERS,
  STEP_BYTES,
  STEP_OPERATIONS,
} StepKey;

/* It borrows its strings, and is passed by value. To keep one, use field_copy(). */
typedef struct
{
  GroupKind kind;
  const char *name;     /* of the group; NULL for a kind that takes none */
  const char *key;      /* NULL for the group as a whole */
  gboolean is_argument; /* the key is a kernel parameter's name or position, which a file writes as "arg.KEY" */
} Field;

Field experiment_field (ExperimentKey key);
Field lesson_field (LessonKey key);
Field buffer_field (const char *buffer, BufferKey key);
Field loop_field (const char *loop, LoopKey key);
Field step_field (const char *step, StepKey key);
Field argument_field (const char *step, const char *parameter);
Field param_field (const char *param);
Field check_field (const char *param);
Field slider_field (const char *param);
Field group_field (GroupKind kind, const char *name);

gboolean field_equal (Field a, Field b);

/* The copy and its strings are one block, for g_free(). */
Field *field_copy (Field self);

/* A hash table whose keys come from field_copy(). */
GHashTable *field_table_new (GDestroyNotify free_value);

/* As a file writes them: "step blur", and "arg.n". */
char *field_spell_group (Field self);
char *field_spell_key (Field self);

/* Each reads what a person wrote, in any case, and returns a copy; or refuses it with a hint. */
Field *field_parse_group (const char *text, GError **error);
Field *field_parse_key (Field group, const char *text, GError **error);

/* Refuses a name that a file could not hold. Returns a copy without spaces around the group's name. */
Field *field_check (Field self, GError **error);

/* The flags of the commands that build or run, and how they change an experiment. */

#pragma once

#include "cli/invocation.h"
#include "engine/run/request.h"

typedef enum
{
  FLAGS_DEVICE = 1 << 0, /* -d */
  FLAGS_BUILD = 1 << 1,  /* -D, -I, --options, --set, --no-experiment, --log */
  FLAGS_LAUNCH = 1 << 2, /* -k, the range, --parameters, --arg, --step, --expect, --tolerance, --timeout */
} FlagSets;

typedef struct
{
  Field *field; /* a step's is named by the --step before it, and has no name without one */
  char *value;
} Setting;

typedef struct
{
  char *device;
  gboolean no_experiment, log;
  char *step; /* the last --step */
  char *tolerance;

  /*< private >*/
  GPtrArray *options, *folders;              /* of words for the compiler, and of its -I folders */
  GArray *params, *step_keys, *expectations; /* of Setting */
  double timeout;
} Flags;

/* Adds @sets to the flags that @invocation parses. Call it before any other invocation_add_flags(). */
Flags *flags_new (Invocation *invocation, FlagSets sets);
void flags_free (Flags *self);

/* Opens a source or an experiment file, adds the sources that follow it in @paths, and overrides it with the flags. */
Request *flags_make_request (const Flags *self, Goal goal, char *const *paths, GError **error);

/* Says, after an experiment was saved, that it took the flags' values with it; nothing if it had none. */
void flags_note_saved (const Flags *self);

/* How many times -k was given for the last --step. A request has the last of these kernels, until
 * flags_choose_kernel() puts another in its experiment. */
guint flags_count_kernels (const Flags *self);
gboolean flags_choose_kernel (const Flags *self, guint number, Experiment *experiment, GError **error);

/* Splits "NAME=VALUE", the value of @flag, and returns the name. @value points into @text. */
char *flags_split_pair (const char *flag, const char *text, const char **value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Flags, flags_free)

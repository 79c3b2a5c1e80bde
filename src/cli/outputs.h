/* The buffers that --print and --save ask for. */

#pragma once

#include "cli/invocation.h"
#include "cli/values.h"
#include "engine/result/result.h"

typedef struct
{
  guint buffer;
  const char *path;
} Save;

typedef struct
{
  GArray *slices; /* of ValueRange; these two are filled by outputs_resolve() */
  GArray *saves;  /* of Save */

  /*< private >*/
  GStrv print_flags, save_flags;
  gboolean overwrites, scales, clamps;
} Outputs;

/* Adds its flags to those that @invocation parses. */
Outputs *outputs_new (Invocation *invocation);
void outputs_free (Outputs *self);

gboolean outputs_are_wanted (const Outputs *self);

/* Finds the buffers in @plan, and checks that the files could be written. A position is one in @step, or NULL. */
gboolean outputs_resolve (Outputs *self, const Plan *plan, const char *step, GError **error);

/* Refuses to save over a file that @experiment needs. It was opened from the file @opened, and @result is its plan or
 * its run. */
gboolean outputs_check_saves (const Outputs *self, const Experiment *experiment, const Result *result,
                              const char *opened, GError **error);

/* Writes the files, from a result that has buffers and whose plan was the last to be resolved. */
gboolean outputs_save (const Outputs *self, const Result *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outputs, outputs_free)

/* One step of a run: set up once from its description, and launched in each pass. */

#pragma once

#include "worker/programs.h"

typedef struct Step Step;

/* When a step is launched. */
typedef struct
{
  guint64 pass;
  guint64 launch; /* how many launches of any step came before */
} Moment;

/* Makes the buffer that the steps' ARGUMENT_SCRATCH share, if any needs one. */
gboolean steps_make_scratch (const RunRequest *request, OpclDevice *device, OpclBuffer **scratch, GError **error);

/* Borrows @scratch and the step at @index in @request, and takes its table of passes from @channel. */
Step *step_new (const RunRequest *request, guint index, const WarmProgram *program, OpclBuffer *scratch,
                Channel *channel, GError **error);
void step_free (Step *self);

/* Comes before the first launch, and again once the program has been built anew. */
gboolean step_find_kernel (Step *self, GError **error);

/* @buffers are the run's GuardedBuffers. A pass with an empty range launches nothing, and leaves @event as it is. */
gboolean step_enqueue (Step *self, const Moment *moment, GPtrArray *buffers, OpclEvent **event, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Step, step_free)

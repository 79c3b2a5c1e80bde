/* One step of a run: set up once from its description, and launched in each pass. */

#pragma once

#include "worker/programs.h"

typedef struct Step Step;

/* Borrows the step at @index in @request, and takes its table of passes from @channel. */
Step *step_new (const RunRequest *request, guint index, const WarmProgram *program, Channel *channel, GError **error);
void step_free (Step *self);

/* Comes before the first launch, and again once the program has been built anew. */
gboolean step_find_kernel (Step *self, GError **error);

/* @buffers are the run's GuardedBuffers. A pass with an empty range launches nothing, and leaves @event as it is. */
gboolean step_enqueue (Step *self, guint64 pass, GPtrArray *buffers, OpclEvent **event, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Step, step_free)

/* Times a kernel that takes (global uint *out, uint rounds, uint operand, …) and writes a word for each work-item. */

#pragma once

#include "worker/bench/setup.h"

typedef struct
{
  BenchSetup *setup;
  OpclKernel *kernel;
  OpclBuffer *out;
  OpclRange range;
  guint rounds; /* of the last launch */
  double best;  /* the most rounds a second, of all work-items together */
} TimedKernel;

TimedKernel *timed_kernel_new (BenchSetup *setup, const char *kernel, gsize items, guint operand, GError **error);
void timed_kernel_free (TimedKernel *self);

gboolean timed_kernel_launch (TimedKernel *self, guint rounds, GError **error);

/* Launches for about @seconds. The rounds grow from 1 until a launch takes a few milliseconds. */
gboolean timed_kernel_run (TimedKernel *self, double seconds, GError **error);

/* What the last launch wrote. */
guint32 *timed_kernel_dup_output (TimedKernel *self, GError **error);

/* Fails unless the last launch wrote the @period words of @expected over and over. */
gboolean timed_kernel_verify (TimedKernel *self, const guint32 *expected, gsize period, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TimedKernel, timed_kernel_free)

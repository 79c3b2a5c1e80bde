/* Times a kernel that takes (global uint *out, uint rounds, uint operand, …) and writes a word for each work-item. */

#pragma once

#include "worker/bench/rig.h"

typedef struct
{
  Rig *rig;
  OpclKernel *kernel;
  OpclBuffer *out;
  OpclRange range;
  guint rounds; /* of the last launch */
  double best;  /* the most rounds a second, of all work-items together */
} Gauge;

Gauge *gauge_new (Rig *rig, const char *kernel, gsize items, guint operand, GError **error);
void gauge_free (Gauge *self);

gboolean gauge_launch (Gauge *self, guint rounds, GError **error);

/* Launches for about @seconds. The rounds grow from 1 until a launch takes a few milliseconds. */
gboolean gauge_run (Gauge *self, double seconds, GError **error);

/* What the last launch wrote. */
guint32 *gauge_dup_output (Gauge *self, GError **error);

/* Fails unless the last launch wrote the @period words of @expected over and over. */
gboolean gauge_verify (Gauge *self, const guint32 *expected, gsize period, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Gauge, gauge_free)

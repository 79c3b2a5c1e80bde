/* Makes the data of expr: specs, by running a kernel on the CPU device if there is one. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/experiment/spec.h"

/* It has a worker of its own, so it can be used during any supervisor's turn. */
typedef struct
{
  Engine *engine;
  const Device *fallback; /* used where there is no CPU device, unless it is the simulator */
  gboolean only_checks;   /* nobody asked for a run: an expression is checked, and zeros stand in for its values */
  double timeout;
  GCancellable *cancellable;

  Device *device; /* set on first use */
} Evaluator;

/* Ends its worker. */
void evaluator_clear (Evaluator *self);

/* A real device to compute data on. */
Device *evaluator_find_device (const Evaluator *self, GError **error);

Array *evaluator_make_array (Evaluator *self, const Spec *spec, const ElementType *type, const ReadOptions *options,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Evaluator, evaluator_clear)

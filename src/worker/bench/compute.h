/* Arithmetic throughput, in 10⁹ operations a second. A multiply-add is two. */

#pragma once

#include "worker/bench/rig.h"

typedef enum
{
  NUMBER_FLOAT,
  NUMBER_DOUBLE,
  NUMBER_HALF,
  NUMBER_INTEGER,
  N_NUMBERS,
} Number;

void compute_append_source (const Rig *rig, GString *source);
gboolean compute_measure (Rig *rig, guint number, Reading *reading, GError **error);

/* Arithmetic throughput, in 10⁹ operations a second. A multiply-add is two. */

#pragma once

#include "worker/bench/setup.h"

typedef enum
{
  NUMBER_FLOAT,
  NUMBER_DOUBLE,
  NUMBER_HALF,
  NUMBER_INTEGER,
  N_NUMBERS,
} Number;

void compute_append_source (const BenchSetup *setup, GString *source);
gboolean compute_measure (BenchSetup *setup, guint number, Reading *reading, GError **error);

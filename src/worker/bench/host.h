/* What the host waits for, by the host's clock: transfers in GB/s, and a launch in microseconds. */

#pragma once

#include "worker/bench/setup.h"

typedef enum
{
  TRANSFER_TO_DEVICE = 0,
  TRANSFER_FROM_DEVICE = 1 << 0,
  TRANSFER_PINNED = 1 << 1,
} TransferFlags;

gboolean host_measure_transfer (BenchSetup *setup, guint flags, Reading *reading, GError **error);
gboolean host_measure_launch (BenchSetup *setup, guint unused, Reading *reading, GError **error);

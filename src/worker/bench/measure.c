/* Measures one of a device's peaks. docs/command.md gives the method. */

#include <glib/gi18n.h>

#include "base/fault.h"
#include "protocol/worker-calls.h"
#include "worker/bench/compute.h"
#include "worker/bench/host.h"
#include "worker/bench/memory.h"
#include "worker/loaded-driver.h"

static const struct
{
  const char *key;
  gboolean (*measure) (BenchSetup *setup, guint which, Reading *reading, GError **error);
  guint which;
} measurements[] = {
  { "fp32_gflops", compute_measure, NUMBER_FLOAT },
  { "fp64_gflops", compute_measure, NUMBER_DOUBLE },
  { "fp16_gflops", compute_measure, NUMBER_HALF },
  { "int32_giops", compute_measure, NUMBER_INTEGER },
  { "memory_gbps", memory_measure_global },
  { "local_memory_gbps", memory_measure_local },
  { "to_device_gbps", host_measure_transfer, TRANSFER_TO_DEVICE },
  { "from_device_gbps", host_measure_transfer, TRANSFER_FROM_DEVICE },
  { "to_device_pinned_gbps", host_measure_transfer, TRANSFER_TO_DEVICE | TRANSFER_PINNED },
  { "from_device_pinned_gbps", host_measure_transfer, TRANSFER_FROM_DEVICE | TRANSFER_PINNED },
  { "launch_us", host_measure_launch },
};

gboolean
serve_measure (Channel *channel, MeasureRequest *request, MeasureReply *reply, GError **error)
{
  static BenchSetup setup;
  OpclDevice *device = loaded_driver_get_device (request->device, error);
  if (device == NULL || (setup.device == NULL && !bench_setup_init (&setup, device, error)))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (measurements); i++)
    if (g_str_equal (measurements[i].key, request->peak))
      {
        Reading reading = { 0 };
        if (!measurements[i].measure (&setup, measurements[i].which, &reading, error))
          return FALSE;
        *reply = (MeasureReply){ reading.value, reading.note };
        return TRUE;
      }
  return refuse (error, _ ("This opcl-worker cannot measure %s. Install the version that matches this program."),
                 request->peak);
}

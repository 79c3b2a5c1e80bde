#include "worker/bench/measure.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "worker/bench/compute.h"
#include "worker/bench/host.h"
#include "worker/bench/memory.h"
#include "worker/loaded-driver.h"

static const struct
{
  const char *key;
  gboolean (*measure) (Rig *rig, guint which, Reading *reading, GError **error);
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

GVariant *
measure_peak (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  static Rig rig;
  guint number;
  const char *key;
  g_variant_get (parameters, "(u&s)", &number, &key);

  OpclDevice *device = loaded_driver_get_device (number, error);
  if (device == NULL || (rig.device == NULL && !rig_init (&rig, device, error)))
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (measurements); i++)
    if (g_str_equal (measurements[i].key, key))
      {
        Reading reading = { 0 };
        if (!measurements[i].measure (&rig, measurements[i].which, &reading, error))
          return NULL;
        return g_variant_new ("(d@s)", reading.value, g_variant_new_take_string (reading.note));
      }
  refuse (error, _ ("This opcl-worker cannot measure %s. Install the version that matches this program."), key);
  return NULL;
}

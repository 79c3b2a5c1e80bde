#include "engine/explain/watchdog.h"

#include <glib/gi18n.h>

#include "base/fault.h"

/* A little under two seconds, the shortest of the usual limits. */
#define MIN_SECONDS 1.5

/* Only NVIDIA's driver says whether there is one. */
static gboolean
may_have_watchdog (const Device *device)
{
  gboolean has_limit = TRUE;
  g_variant_lookup (device->properties, "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", "b", &has_limit);
  return has_limit && g_str_equal (device->type, "gpu");
}

gboolean
watchdog_check (const Device *device, const char *kernels, double seconds, GError **error)
{
  if (seconds < MIN_SECONDS || !may_have_watchdog (device))
    return TRUE;

  g_set_error (
      error, FAULT, FAULT_TIMEOUT,
      _ ("The GPU gave up on kernel %s after %.1f s, most likely because its watchdog resets a launch that "
         "takes so long. Split the work into shorter launches, or use a GPU that drives no display. If the "
         "kernel should be quick, look for a loop that never ends, or for a stray access with Check (\"opcl check\")."),
      kernels, seconds);
  return FALSE;
}

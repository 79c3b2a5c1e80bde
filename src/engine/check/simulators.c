#include "engine/check/simulators.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/run/caches.h"

/* Prefer the default machine's simulator; fall back to this one's. It gives the same answers anywhere. */
static Supervisor *
find_supervisor (Engine *engine, GCancellable *cancellable, GError **error)
{
  g_autoptr (Machine) local = engine_get_machine (engine, NULL);
  Machine *const places[] = { engine_get_home (engine), local };
  for (gsize place = 0; place < G_N_ELEMENTS (places); place++)
    {
      machine_look (places[place], FALSE);
      if (!machine_wait (places[place], cancellable, error))
        return NULL;

      g_autoptr (GPtrArray) drivers = machine_list_drivers (places[place]);
      for (guint i = 0; i < drivers->len; i++)
        if (supervisor_get_facts (driver_get_supervisor (drivers->pdata[i]))->is_simulator)
          return g_object_ref (driver_get_supervisor (drivers->pdata[i]));
    }

  refuse (error, _ ("A check needs the simulator Oclgrind, which was not found. Install it (the package oclgrind on "
                    "Debian and Ubuntu), or set OPCL_SIMULATOR to the path of its liboclgrind-rt-icd.so."));
  return NULL;
}

static Supervisor *
get_sibling (Supervisor *supervisor, gboolean uninitialized)
{
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Supervisor **sibling = &caches_get (supervisor)->checkers[!!uninitialized];
  if (*sibling == NULL)
    *sibling = supervisor_new_sibling (
        supervisor,
        g_variant_new_parsed ("{'OCLGRIND_DATA_RACES': '1', 'OCLGRIND_UNINITIALIZED': %s}", uninitialized ? "1" : "0"));
  return *sibling;
}

/* The device is made from the sibling's own answer: its limits differ, and the plain simulator need not be loaded. */
Device *
simulators_get (Engine *engine, const Device *near, gboolean uninitialized, GCancellable *cancellable, GError **error)
{
  g_autoptr (Supervisor) plain =
      near && near->is_simulator ? g_object_ref (near->supervisor) : find_supervisor (engine, cancellable, error);
  if (plain == NULL)
    return NULL;

  Supervisor *supervisor = get_sibling (plain, uninitialized);
  g_autoptr (DeviceList) devices = NULL;
  g_autoptr (Helper) worker = supervisor_get_worker (supervisor, &devices, cancellable, error);
  if (worker == NULL)
    return NULL;
  if (devices->devices.len == 0)
    {
      refuse (error, _ ("The simulator offers no device. Reinstall Oclgrind."));
      return NULL;
    }

  g_autoptr (GPtrArray) earlier = g_ptr_array_new ();
  return device_new (supervisor, devices->devices.items, earlier);
}

#include "engine/devices/engine.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"

struct _Engine
{
  GObject parent_instance;

  GCancellable *shutting_down;
  GSource *announcer;

  GMutex lock;
  GCond changed;
  GPtrArray *machines;
  GPtrArray *removed; /* machines that may still be ending their workers */
  Machine *home;      /* one of the machines */
  MachineFunc tell;
  GPtrArray *probes; /* of GThread; NULL once it has shut down */
  gboolean wants_all;
};

typedef struct
{
  Engine *engine;
  Driver *driver;
} Probe;

G_DEFINE_FINAL_TYPE (Engine, engine, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
emit_changed (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_once (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return callback (data);
}

static void
announce (Engine *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_cond_broadcast (&self->changed);
  g_source_set_ready_time (self->announcer, 0);
}

static gpointer
probe_in_thread (gpointer data)
{
  g_autofree Probe *probe = data;
  driver_probe (probe->driver, probe->engine->shutting_down);
  driver_unref (probe->driver);
  announce (probe->engine);
  return NULL;
}

void
engine_start_driver (Engine *self, Driver *driver)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->probes && driver_claim (driver))
    g_ptr_array_add (self->probes, g_thread_new ("probe", probe_in_thread,
                                                 g_memdup2 (&(Probe){ self, driver_ref (driver) }, sizeof (Probe))));
}

static void
start_drivers (Engine *self, GPtrArray *drivers)
{
  for (guint i = 0; i < drivers->len; i++)
    engine_start_driver (self, drivers->pdata[i]);
}

static void
on_machine_changed (Machine *machine, gpointer data)
{
  Engine *self = data;
  g_autoptr (GPtrArray) drivers = g_atomic_int_get (&self->wants_all) ? engine_list_drivers (self) : NULL;
  if (drivers)
    start_drivers (self, drivers);
  if (self->tell && machine == self->home)
    self->tell (machine, NULL);
  announce (self);
}

GPtrArray *
engine_list_machines (Engine *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return g_ptr_array_copy (self->machines, (GCopyFunc) (GCallback) machine_ref, NULL);
}

Machine *
engine_get_machine (Engine *self, const char *name)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (self);
  for (guint i = 0; i < machines->len; i++)
    if (g_strcmp0 (machine_get_name (machines->pdata[i]), name) == 0)
      return machine_ref (machines->pdata[i]);
  return NULL;
}

Machine *
engine_get_home (Engine *self)
{
  return self->home;
}

Machine *
engine_add_machine (Engine *self, Route *route, GError **error)
{
  g_autoptr (Machine) namesake = engine_get_machine (self, route->name);
  if (namesake)
    {
      refuse (error, _ ("There is already a machine named \"%s\". Give this one another name."), route->name);
      return NULL;
    }

  Machine *machine = machine_new_remote (route, on_machine_changed, self);
  g_mutex_lock (&self->lock);
  g_ptr_array_add (self->machines, machine);
  g_mutex_unlock (&self->lock);
  announce (self);
  return machine;
}

void
engine_remove_machine (Engine *self, Machine *machine)
{
  guint place;
  machine_leave (machine);
  g_mutex_lock (&self->lock);
  if (machine != self->home && g_ptr_array_find (self->machines, machine, &place))
    g_ptr_array_add (self->removed, g_ptr_array_steal_index (self->machines, place));
  g_mutex_unlock (&self->lock);
  announce (self);
}

void
engine_move_home (Engine *self, Route *route, MachineFunc tell)
{
  self->home = engine_add_machine (self, route, NULL);
  self->tell = tell;
}

void
engine_start (Engine *self)
{
  g_atomic_int_set (&self->wants_all, TRUE);
  if (machine_get_state (self->home) == MACHINE_APART)
    machine_look (self->home, FALSE);

  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  start_drivers (self, drivers);
}

void
engine_refresh (Engine *self)
{
  g_atomic_int_set (&self->wants_all, TRUE);
  g_autoptr (GPtrArray) machines = engine_list_machines (self);
  for (guint i = 0; i < machines->len; i++)
    if (machines->pdata[i] == self->home || machine_get_state (machines->pdata[i]) == MACHINE_CONNECTED)
      machine_look (machines->pdata[i], TRUE);
}

gboolean
engine_discover (Engine *self, GCancellable *cancellable, GError **error)
{
  return machine_wait (self->home, cancellable, error);
}

gboolean
engine_wait_for_driver (Engine *self, Driver *driver, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (driver_get_state (driver) == DRIVER_WAITING)
    if (self->probes == NULL)
      return fail_as_stopped (error);
    else if (!wait_or_stop (&self->changed, &self->lock, cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
engine_ask_drivers (Engine *self, GPtrArray *drivers, GCancellable *cancellable, GError **error)
{
  start_drivers (self, drivers);
  for (guint i = 0; i < drivers->len; i++)
    if (!engine_wait_for_driver (self, drivers->pdata[i], cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
engine_settle (Engine *self, GCancellable *cancellable, GError **error)
{
  engine_start (self);
  if (!engine_discover (self, cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  return engine_ask_drivers (self, drivers, cancellable, error);
}

gboolean
engine_is_settled (Engine *self)
{
  return machine_is_settled (self->home);
}

const char *
engine_get_failure (Engine *self)
{
  g_autofree char *failure = machine_get_state (self->home) == MACHINE_FAILED ? machine_dup_status (self->home) : NULL;
  return g_intern_string (failure);
}

GPtrArray *
engine_list_drivers (Engine *self)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (self);
  GPtrArray *drivers = machine_list_drivers (self->home);
  for (guint i = 1; machines->pdata[0] == self->home && i < machines->len; i++)
    g_ptr_array_extend_and_steal (drivers, machine_list_drivers (machines->pdata[i]));
  return drivers;
}

GPtrArray *
engine_list_devices (Engine *self)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  return drivers_list_devices (drivers);
}

Driver *
engine_get_driver (Engine *self, const Device *device)
{
  g_autoptr (Machine) machine = engine_get_machine (self, device->machine);
  g_autoptr (GPtrArray) drivers = machine ? machine_list_drivers (machine) : NULL;
  for (guint i = 0; drivers && i < drivers->len; i++)
    if (g_str_equal (driver_get_name (drivers->pdata[i]), device->driver))
      return driver_ref (drivers->pdata[i]);
  return NULL;
}

void
engine_shut_down (Engine *self)
{
  g_mutex_lock (&self->lock);
  g_autoptr (GPtrArray) probes = g_steal_pointer (&self->probes);
  g_mutex_unlock (&self->lock);
  if (probes == NULL)
    return;

  /* All are told first, so that they end side by side. */
  g_autoptr (GPtrArray) machines = engine_list_machines (self);
  g_mutex_lock (&self->lock);
  g_ptr_array_extend (machines, self->removed, (GCopyFunc) (GCallback) machine_ref, NULL);
  g_mutex_unlock (&self->lock);
  for (guint i = 0; i < machines->len; i++)
    machine_leave (machines->pdata[i]);
  g_cancellable_cancel (self->shutting_down);
  for (guint i = 0; i < machines->len; i++)
    machine_shut_down (machines->pdata[i]);
  for (guint i = 0; i < probes->len; i++)
    g_thread_join (probes->pdata[i]);
  g_source_destroy (self->announcer);
}

static void
engine_finalize (GObject *object)
{
  Engine *self = OPCL_ENGINE (object);
  engine_shut_down (self);
  g_ptr_array_unref (self->machines);
  g_ptr_array_unref (self->removed);
  g_source_unref (self->announcer);
  g_object_unref (self->shutting_down);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  G_OBJECT_CLASS (engine_parent_class)->finalize (object);
}

static void
engine_class_init (EngineClass *class)
{
  G_OBJECT_CLASS (class)->finalize = engine_finalize;
  changed_signal = g_signal_new ("changed", OPCL_TYPE_ENGINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
engine_init (Engine *self)
{
  static GSourceFuncs funcs = { .dispatch = dispatch_once };
  self->announcer = g_source_new (&funcs, sizeof (GSource));
  g_source_set_callback (self->announcer, emit_changed, self, NULL);
  g_source_attach (self->announcer, g_main_context_get_thread_default ());

  self->shutting_down = g_cancellable_new ();
  self->probes = g_ptr_array_new ();
  self->machines = g_ptr_array_new_with_free_func ((GDestroyNotify) machine_unref);
  self->removed = g_ptr_array_new_with_free_func ((GDestroyNotify) machine_unref);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
}

Engine *
engine_new_with_launcher (Launcher *launcher)
{
  Engine *self = g_object_new (OPCL_TYPE_ENGINE, NULL);
  self->home = machine_new (launcher, on_machine_changed, self);
  g_ptr_array_add (self->machines, self->home);
  return self;
}

Engine *
engine_new (void)
{
  g_autoptr (Launcher) launcher = launcher_new (NULL, NULL);
  return engine_new_with_launcher (launcher);
}

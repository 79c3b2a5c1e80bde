#include "engine/devices/engine.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"

struct _Engine
{
  GObject parent_instance;

  Launcher *launcher;
  GCancellable *shutting_down;
  GSource *announcer;

  GMutex lock;
  GCond changed;
  GPtrArray *drivers;  /* NULL until they have been listed */
  GPtrArray *retired;  /* those that a refresh took off the list; a run may still use one */
  const char *failure; /* interned, since callers borrow it */
  GHashTable *started; /* the drivers that have been given a thread */
  GPtrArray *threads;
  guint asked, listed; /* how many listings have been asked for, and how many of those are answered */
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
  announce (probe->engine);
  return NULL;
}

void
engine_start_driver (Engine *self, Driver *driver)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->threads && g_hash_table_add (self->started, driver))
    g_ptr_array_add (self->threads,
                     g_thread_new ("probe", probe_in_thread, g_memdup2 (&(Probe){ self, driver }, sizeof (Probe))));
}

static void
start_all_drivers (Engine *self)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  for (guint i = 0; i < drivers->len; i++)
    engine_start_driver (self, drivers->pdata[i]);
}

static gboolean
has_devices (Driver *driver)
{
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  return devices->len > 0;
}

/* Whether @known need not make way for @found: it is the same driver, and it works or may yet. */
static gboolean
can_stay (gconstpointer known, gconstpointer found)
{
  Driver *old = (Driver *) known, *new = (Driver *) found;
  return g_str_equal (driver_get_name (old), driver_get_name (new))
         && g_str_equal (driver_get_library (old), driver_get_library (new)) && !driver_get_failure (new)
         && (driver_get_state (old) == DRIVER_WAITING || has_devices (old));
}

/* The worker that made the list has loaded nothing, so it goes on to serve the first driver that is started. What stays
 * is moved out of @known. */
static GPtrArray *
find_drivers (Engine *self, GPtrArray *known, GError **error)
{
  g_autoptr (Helper) worker = launcher_start_worker (self->launcher, self->shutting_down, error);
  g_autoptr (GVariant) reply =
      worker ? helper_perform (worker, "FindDrivers", NULL, session_get_patience (), self->shutting_down, error) : NULL;
  GPtrArray *drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) driver_unref);

  if (reply == NULL)
    {
      while (known->len > 0)
        g_ptr_array_add (drivers, g_ptr_array_steal_index (known, 0));
      return drivers;
    }

  g_autoptr (GVariant) entries = g_variant_get_child_value (reply, 0);
  gboolean needs_worker = FALSE;
  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);
      g_autoptr (Driver) found = driver_new (self->launcher, entry);
      guint place;
      gboolean stays = g_ptr_array_find_with_equal_func (known, found, can_stay, &place);

      needs_worker |= !stays;
      g_ptr_array_add (drivers, stays ? g_ptr_array_steal_index (known, place) : g_steal_pointer (&found));
    }
  launcher_set_spare (self->launcher, needs_worker ? worker : NULL);
  return drivers;
}

/* Returns whether another listing was asked for in the meantime. */
static gboolean
discover_once (Engine *self)
{
  g_mutex_lock (&self->lock);
  guint asked = self->asked;
  g_mutex_unlock (&self->lock);

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) dropped = engine_list_drivers (self);
  GPtrArray *drivers = find_drivers (self, dropped, &error);
  g_autofree char *failure = error ? g_strdup_printf (_ ("Cannot look for drivers: %s"), error->message) : NULL;

  for (guint i = 0; i < dropped->len; i++)
    if (driver_get_state (dropped->pdata[i]) != DRIVER_WAITING && !has_devices (dropped->pdata[i]))
      session_close (driver_get_session (dropped->pdata[i]));

  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->drivers, g_ptr_array_unref);
  g_ptr_array_extend_and_steal (self->retired, g_steal_pointer (&dropped));
  self->drivers = drivers;
  self->failure = g_intern_string (failure);
  self->listed = asked;
  gboolean wants_all = self->wants_all, again = self->asked != asked;
  g_mutex_unlock (&self->lock);

  if (wants_all)
    start_all_drivers (self);
  announce (self);
  return again;
}

static gpointer
discover_in_thread (gpointer self)
{
  while (discover_once (self))
    continue;
  return NULL;
}

static void
begin_discovery (Engine *self, gboolean wants_all, gboolean afresh)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->wants_all |= wants_all;
  if (self->threads && (afresh || self->asked == 0) && self->asked++ == self->listed)
    g_ptr_array_add (self->threads, g_thread_new ("discover", discover_in_thread, self));
}

void
engine_refresh (Engine *self)
{
  begin_discovery (self, TRUE, TRUE);
}

void
engine_start (Engine *self)
{
  begin_discovery (self, TRUE, FALSE);
  start_all_drivers (self);
}

static gboolean
wait_for_change (Engine *self, GCancellable *cancellable, GError **error)
{
  return self->threads ? wait_or_stop (&self->changed, &self->lock, cancellable, error) : fail_as_stopped (error);
}

gboolean
engine_discover (Engine *self, GCancellable *cancellable, GError **error)
{
  begin_discovery (self, FALSE, FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->drivers == NULL || self->listed != self->asked)
    if (!wait_for_change (self, cancellable, error))
      return FALSE;
  return self->failure == NULL || refuse (error, "%s", self->failure);
}

gboolean
engine_wait_for_driver (Engine *self, Driver *driver, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (driver_get_state (driver) == DRIVER_WAITING)
    if (!wait_for_change (self, cancellable, error))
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
  for (guint i = 0; i < drivers->len; i++)
    if (!engine_wait_for_driver (self, drivers->pdata[i], cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean
engine_is_settled (Engine *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  for (guint i = 0; self->drivers && i < self->drivers->len; i++)
    if (driver_get_state (self->drivers->pdata[i]) == DRIVER_WAITING)
      return FALSE;
  return self->drivers != NULL && self->listed == self->asked;
}

Launcher *
engine_get_launcher (Engine *self)
{
  return self->launcher;
}

const char *
engine_get_failure (Engine *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->failure;
}

GPtrArray *
engine_list_drivers (Engine *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) driver_unref);
  for (guint i = 0; self->drivers && i < self->drivers->len; i++)
    g_ptr_array_add (drivers, driver_ref (self->drivers->pdata[i]));
  return drivers;
}

GPtrArray *
engine_list_devices (Engine *self)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  GPtrArray *devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  for (guint i = 0; i < drivers->len; i++)
    g_ptr_array_extend_and_steal (devices, driver_list_devices (drivers->pdata[i]));
  return devices;
}

Driver *
engine_get_driver (Engine *self, const Device *device)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self);
  for (guint i = 0; i < drivers->len; i++)
    if (g_str_equal (driver_get_name (drivers->pdata[i]), device->driver))
      return driver_ref (drivers->pdata[i]);
  return NULL;
}

void
engine_shut_down (Engine *self)
{
  g_mutex_lock (&self->lock);
  g_autoptr (GPtrArray) threads = g_steal_pointer (&self->threads);
  g_mutex_unlock (&self->lock);
  if (threads == NULL)
    return;

  /* All are told first, so that they end side by side. */
  g_autoptr (GPtrArray) known = engine_list_drivers (self);
  for (guint i = 0; i < known->len; i++)
    session_dismiss (driver_get_session (known->pdata[i]));

  g_cancellable_cancel (self->shutting_down);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
  for (guint i = 0; self->drivers && i < self->drivers->len; i++)
    session_close (driver_get_session (self->drivers->pdata[i]));
  for (guint i = 0; i < self->retired->len; i++)
    session_close (driver_get_session (self->retired->pdata[i]));
  launcher_set_spare (self->launcher, NULL);
  g_source_destroy (self->announcer);
}

static void
engine_finalize (GObject *object)
{
  Engine *self = OPCL_ENGINE (object);
  engine_shut_down (self);
  g_clear_pointer (&self->drivers, g_ptr_array_unref);
  g_hash_table_unref (self->started);
  g_source_unref (self->announcer);
  g_object_unref (self->shutting_down);
  launcher_unref (self->launcher);
  g_ptr_array_unref (self->retired);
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
  self->started = g_hash_table_new (NULL, NULL);
  self->threads = g_ptr_array_new ();
  self->retired = g_ptr_array_new_with_free_func ((GDestroyNotify) driver_unref);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
}

Engine *
engine_new_with_launcher (Launcher *launcher)
{
  Engine *self = g_object_new (OPCL_TYPE_ENGINE, NULL);
  self->launcher = launcher_ref (launcher);
  return self;
}

Engine *
engine_new (void)
{
  g_autoptr (Launcher) launcher = launcher_new_local ();
  return engine_new_with_launcher (launcher);
}

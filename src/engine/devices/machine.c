#include "engine/devices/machine.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/devices/connecting.h"

struct Machine
{
  Route *route;
  const char *name;
  MachineFunc changed;
  gpointer data;

  /* One thread at a time connects, lists and disconnects; it runs until it has answered all that was asked. */
  GMutex lock;
  GCond answered;
  GThread *thread;
  guint n_asked, n_answered;
  GCancellable *wanted; /* NULL while it is apart; leaving cancels it */
  gboolean is_shut;

  MachineState state;
  char *status;
  GError *failure;
  Launcher *launcher;
  GPtrArray *drivers;
  GPtrArray *retired; /* those that a refresh took off the list; a run may still use one */
};

static GPtrArray *
new_driver_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) driver_unref);
}

Machine *
machine_new (Launcher *launcher, MachineFunc changed, gpointer data)
{
  Machine *self = g_atomic_rc_box_new0 (Machine);
  *self = (Machine){ .changed = changed, .data = data, .drivers = new_driver_list (), .retired = new_driver_list () };
  self->launcher = launcher ? launcher_ref (launcher) : NULL;
  self->name = launcher ? launcher->machine : NULL;
  g_mutex_init (&self->lock);
  g_cond_init (&self->answered);
  return self;
}

Machine *
machine_new_remote (Route *route, MachineFunc changed, gpointer data)
{
  Machine *self = machine_new (NULL, changed, data);
  self->route = route_ref (route);
  self->name = g_intern_string (route->name);
  return self;
}

Machine *
machine_ref (Machine *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
machine_clear (gpointer data)
{
  Machine *self = data;
  machine_shut_down (self);
  g_ptr_array_unref (self->drivers);
  g_ptr_array_unref (self->retired);
  g_clear_pointer (&self->launcher, launcher_unref);
  g_clear_pointer (&self->route, route_unref);
  g_clear_error (&self->failure);
  g_free (self->status);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->answered);
}

void
machine_unref (Machine *self)
{
  g_atomic_rc_box_release_full (self, machine_clear);
}

/* A call may learn of a loss before the link's own thread tells us, so all that takes the lock looks for one. */
static GMutexLocker *
lock (Machine *self)
{
  GMutexLocker *locker = g_mutex_locker_new (&self->lock);
  if (self->state == MACHINE_CONNECTED && self->route && !link_check (self->launcher->link, &self->failure))
    self->state = MACHINE_FAILED;
  return locker;
}

static void
set_status (Machine *self, const char *sentence)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  g_free (self->status);
  self->status = g_strdup (sentence);
}

static void
on_waiting (const char *sentence, gpointer data)
{
  Machine *self = data;
  set_status (self, sentence);
  self->changed (self, self->data);
}

static void
on_lost (gpointer link, gpointer data)
{
  Machine *self = data;
  self->changed (self, self->data);
}

/* Gives the launcher, after connecting if there is no connection. */
static Launcher *
reach (Machine *self, GCancellable *wanted, GError **error)
{
  g_autoptr (Launcher) last = machine_dup_launcher (self);
  if (self->route == NULL || (last && link_check (last->link, NULL)))
    return g_steal_pointer (&last);
  if (last)
    link_end (last->link);

  g_autofree char *remark = NULL;
  on_waiting (NULL, self);
  g_autoptr (Child) relay = connecting_start_relay (self->route, on_waiting, self, &remark, wanted, error);
  if (relay == NULL)
    return NULL;

  set_status (self, remark);
  g_autoptr (Link) link = link_new (relay, self->name, on_lost, self);
  return launcher_new (self->name, link);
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
find_drivers (Launcher *launcher, GPtrArray *known, GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) worker = launcher_start_worker (launcher, cancellable, error);
  g_autoptr (DriverList) reply =
      worker ? helper_perform (worker, &call_find_drivers, NULL, supervisor_get_patience (), cancellable, error) : NULL;
  if (reply == NULL)
    {
      if (!g_error_matches (*error, FAULT, FAULT_LOST) && !g_error_matches (*error, FAULT, FAULT_KILLED))
        {
          g_autoptr (GError) cause = g_steal_pointer (error);
          refuse (error, _ ("Cannot look for drivers: %s"), cause->message);
        }
      return NULL;
    }

  GPtrArray *drivers = new_driver_list ();
  gboolean needs_worker = FALSE;
  for (gsize i = 0; i < reply->drivers.len; i++)
    {
      g_autoptr (Driver) found = driver_new (launcher, &reply->drivers.items[i]);
      guint place;
      gboolean stays = g_ptr_array_find_with_equal_func (known, found, can_stay, &place);

      needs_worker |= !stays;
      g_ptr_array_add (drivers, stays ? g_ptr_array_steal_index (known, place) : g_steal_pointer (&found));
    }
  launcher_set_spare (launcher, needs_worker ? worker : NULL);
  return drivers;
}

static void
list (Machine *self, GCancellable *wanted, GError **error)
{
  g_autoptr (Launcher) launcher = reach (self, wanted, error);
  if (launcher == NULL)
    return;

  /* The drivers of an earlier connection have no workers left to wait for. */
  gboolean is_new = launcher != self->launcher;
  g_autoptr (GPtrArray) dropped =
      is_new ? new_driver_list () : g_ptr_array_copy (self->drivers, (GCopyFunc) (GCallback) driver_ref, NULL);
  GPtrArray *drivers = find_drivers (launcher, dropped, wanted, error);
  if (g_error_matches (*error, FAULT, FAULT_KILLED))
    {
      g_clear_error (error);
      drivers = find_drivers (launcher, dropped, wanted, error);
    }
  if (drivers == NULL && !is_new)
    return;

  for (guint i = 0; i < dropped->len; i++)
    if (driver_get_state (dropped->pdata[i]) != DRIVER_WAITING && !has_devices (dropped->pdata[i]))
      supervisor_close (driver_get_supervisor (dropped->pdata[i]));

  g_mutex_lock (&self->lock);
  g_autoptr (GPtrArray) last_drivers = self->drivers;
  g_autoptr (Launcher) last_launcher = self->launcher;
  self->drivers = drivers ? drivers : new_driver_list ();
  self->launcher = g_steal_pointer (&launcher);
  g_ptr_array_extend_and_steal (self->retired, g_steal_pointer (&dropped));
  g_mutex_unlock (&self->lock);
}

/* All are told first, so that they end side by side. Ending a link ends all that is behind it at once. */
static void
end_workers (Machine *self)
{
  g_mutex_lock (&self->lock);
  g_autoptr (GPtrArray) drivers = g_steal_pointer (&self->drivers);
  g_ptr_array_extend_and_steal (drivers, g_steal_pointer (&self->retired));
  self->drivers = new_driver_list ();
  self->retired = new_driver_list ();
  g_mutex_unlock (&self->lock);

  for (guint i = 0; i < drivers->len; i++)
    supervisor_dismiss (driver_get_supervisor (drivers->pdata[i]));
  if (self->route && self->launcher)
    link_end (self->launcher->link);
  for (guint i = 0; i < drivers->len; i++)
    supervisor_close (driver_get_supervisor (drivers->pdata[i]));
  if (self->launcher)
    launcher_set_spare (self->launcher, NULL);
}

/* Returns whether more was asked in the meantime, which makes this answer void. */
static gboolean
answer (Machine *self)
{
  g_mutex_lock (&self->lock);
  guint asked = self->n_asked;
  g_autoptr (GCancellable) wanted = self->wanted ? g_object_ref (self->wanted) : NULL;
  g_mutex_unlock (&self->lock);

  g_autoptr (GError) error = NULL;
  if (wanted)
    list (self, wanted, &error);
  else
    end_workers (self);

  g_mutex_lock (&self->lock);
  gboolean again = self->n_asked != asked;
  if (!again)
    {
      self->n_answered = asked;
      self->state = wanted == NULL ? MACHINE_APART : error ? MACHINE_FAILED : MACHINE_CONNECTED;
      g_clear_error (&self->failure);
      self->failure = g_steal_pointer (&error);
      g_cond_broadcast (&self->answered);
    }
  g_mutex_unlock (&self->lock);

  self->changed (self, self->data);
  return again;
}

typedef struct
{
  Machine *machine;
  GThread *predecessor;
} Shift;

static gpointer
answer_in_thread (gpointer data)
{
  g_autofree Shift *shift = data;
  if (shift->predecessor)
    g_thread_join (shift->predecessor);
  while (answer (shift->machine))
    continue;
  return NULL;
}

/* With the lock held. */
static void
ask (Machine *self)
{
  if (self->n_asked++ == self->n_answered)
    self->thread =
        g_thread_new ("machine", answer_in_thread, g_memdup2 (&(Shift){ self, self->thread }, sizeof (Shift)));
}

void
machine_look (Machine *self, gboolean afresh)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  gboolean is_idle = self->state == MACHINE_APART || self->state == MACHINE_FAILED;
  if (self->is_shut || !(afresh || is_idle))
    return;

  if (self->wanted == NULL)
    self->wanted = g_cancellable_new ();
  if (is_idle)
    {
      self->state = MACHINE_CONNECTING;
      g_clear_error (&self->failure);
      g_clear_pointer (&self->status, g_free);
    }
  ask (self);
}

void
machine_leave (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  if (self->wanted == NULL)
    return;

  g_cancellable_cancel (self->wanted);
  g_clear_object (&self->wanted);
  self->state = MACHINE_APART;
  g_clear_error (&self->failure);
  ask (self);
}

void
machine_shut_down (Machine *self)
{
  g_mutex_lock (&self->lock);
  self->is_shut = TRUE;
  g_mutex_unlock (&self->lock);
  machine_leave (self);

  g_mutex_lock (&self->lock);
  GThread *thread = g_steal_pointer (&self->thread);
  g_mutex_unlock (&self->lock);
  if (thread)
    g_thread_join (thread);
}

gboolean
machine_wait (Machine *self, GCancellable *cancellable, GError **error)
{
  if (machine_get_state (self) == MACHINE_APART)
    machine_look (self, FALSE);

  g_autoptr (GMutexLocker) locker = lock (self);
  while (self->wanted && self->n_answered != self->n_asked)
    if (!wait_or_stop (&self->answered, &self->lock, cancellable, error))
      return FALSE;
  if (self->wanted == NULL)
    return fail_as_stopped (error);
  if (self->failure)
    g_propagate_error (error, g_error_copy (self->failure));
  return self->failure == NULL;
}

gboolean
machine_is_settled (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  gboolean settled = self->wanted && self->n_answered == self->n_asked;
  for (guint i = 0; i < self->drivers->len; i++)
    settled &= driver_get_state (self->drivers->pdata[i]) != DRIVER_WAITING;
  return settled;
}

const char *
machine_get_name (Machine *self)
{
  return self->name;
}

const Route *
machine_get_route (Machine *self)
{
  return self->route;
}

MachineState
machine_get_state (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  return self->state;
}

char *
machine_dup_status (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  return g_strdup (self->failure ? self->failure->message : self->wanted ? self->status : NULL);
}

GPtrArray *
machine_list_drivers (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  GPtrArray *drivers = new_driver_list ();
  for (guint i = 0; self->wanted && i < self->drivers->len; i++)
    g_ptr_array_add (drivers, driver_ref (self->drivers->pdata[i]));
  return drivers;
}

Launcher *
machine_dup_launcher (Machine *self)
{
  g_autoptr (GMutexLocker) locker = lock (self);
  return self->launcher ? launcher_ref (self->launcher) : NULL;
}

#include "engine/devices/supervisor.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"

#define DEFAULT_PATIENCE 8.0

struct _Supervisor
{
  GObject parent_instance;

  Launcher *launcher;
  DriverFacts facts;
  GVariant *environment;

  GMutex lock;
  GCond changed;
  Helper *worker;
  GPtrArray *siblings; /* of GWeakRef: the supervisors that were made from this one */
  DeviceList *devices; /* NULL until the worker has loaded the driver */
  gboolean starting, in_use, dismissed;
  gpointer caches;
  GDestroyNotify free_caches;
};

G_DEFINE_FINAL_TYPE (Supervisor, supervisor, G_TYPE_OBJECT)

static void
weak_ref_free (gpointer reference)
{
  g_weak_ref_clear (reference);
  g_free (reference);
}

static void
supervisor_finalize (GObject *object)
{
  Supervisor *self = OPCL_SUPERVISOR (object);
  g_clear_pointer (&self->caches, self->free_caches);
  g_clear_object (&self->worker);
  g_clear_pointer (&self->devices, message_unref);
  g_ptr_array_unref (self->siblings);
  g_clear_pointer (&self->environment, g_variant_unref);
  launcher_unref (self->launcher);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  G_OBJECT_CLASS (supervisor_parent_class)->finalize (object);
}

static void
supervisor_class_init (SupervisorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = supervisor_finalize;
}

static void
supervisor_init (Supervisor *self)
{
  self->siblings = g_ptr_array_new_with_free_func (weak_ref_free);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
}

Supervisor *
supervisor_new (Launcher *launcher, const DriverFacts *facts)
{
  Supervisor *self = g_object_new (OPCL_TYPE_SUPERVISOR, NULL);
  self->launcher = launcher_ref (launcher);
  self->facts = (DriverFacts){ g_intern_string (facts->name), g_intern_string (facts->library),
                               g_intern_string (facts->origin), facts->is_simulator };
  return self;
}

static Supervisor *
add_sibling (Supervisor *self, Launcher *launcher, GVariant *environment)
{
  Supervisor *sibling = supervisor_new (launcher, &self->facts);
  sibling->environment = environment ? g_variant_ref_sink (environment) : NULL;
  GWeakRef *reference = g_new (GWeakRef, 1);
  g_weak_ref_init (reference, sibling);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  sibling->dismissed = self->dismissed;
  g_ptr_array_add (self->siblings, reference);
  return sibling;
}

Supervisor *
supervisor_new_sibling (Supervisor *self, GVariant *environment)
{
  return add_sibling (self, self->launcher, environment);
}

Supervisor *
supervisor_new_confined (Supervisor *self, const char *const *hidden, GCancellable *cancellable, GError **error)
{
  g_autoptr (DeviceList) loaded = NULL;
  g_autoptr (Helper) worker = supervisor_get_worker (self, &loaded, cancellable, error);
  Confinement *confinement =
      worker ? confinement_new (self->facts.library, (const char *const *) loaded->libraries, hidden, error) : NULL;
  g_autoptr (Launcher) launcher = confinement ? launcher_new_confined (confinement) : NULL;
  return launcher ? add_sibling (self, launcher, NULL) : NULL;
}

gboolean
supervisor_is_confined (Supervisor *self)
{
  return self->launcher->confinement != NULL;
}

static void
for_each_sibling (Supervisor *self, void (*func) (Supervisor *))
{
  g_autoptr (GPtrArray) alive = g_ptr_array_new_with_free_func (g_object_unref);
  g_mutex_lock (&self->lock);
  for (guint i = 0; i < self->siblings->len; i++)
    {
      Supervisor *sibling = g_weak_ref_get (self->siblings->pdata[i]);
      if (sibling)
        g_ptr_array_add (alive, sibling);
    }
  g_mutex_unlock (&self->lock);

  for (guint i = 0; i < alive->len; i++)
    func (alive->pdata[i]);
}

gpointer
supervisor_get_caches (Supervisor *self, gpointer (*make) (void), GDestroyNotify free_caches)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->free_caches = free_caches;
  return self->caches ? self->caches : (self->caches = make ());
}

const DriverFacts *
supervisor_get_facts (Supervisor *self)
{
  return &self->facts;
}

const char *
supervisor_get_machine (Supervisor *self)
{
  return self->launcher->machine;
}

double
supervisor_get_patience (void)
{
  const char *given = g_getenv ("OPCL_DRIVER_TIMEOUT");
  double seconds = given ? g_ascii_strtod (given, NULL) : 0;
  return seconds > 0 ? seconds : DEFAULT_PATIENCE;
}

void
worker_add_last_words (Helper *worker, GError **error)
{
  g_autofree char *words = helper_get_last_words (worker);
  if (error == NULL || *words == '\0')
    return;

  g_autofree char *message = g_steal_pointer (&(*error)->message);
  (*error)->message = g_strdup_printf (_ ("%s\nThe driver's last words:\n%s"), message, words);
}

static void
explain_failed_load (Supervisor *self, Helper *worker, const GError *failure, GError **error)
{
  const DriverFacts *facts = &self->facts;
  g_autofree char *origin = g_filename_display_name (*facts->origin ? facts->origin : facts->library);

  if (failure->domain != FAULT || failure->code == FAULT_LOST || failure->code == FAULT_KILLED)
    g_propagate_error (error, g_error_copy (failure));
  else if (failure->code == FAULT_TIMEOUT)
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _ ("The driver that %s names hangs when asked for its devices (%s). Reinstall it, or remove it. If it "
                    "is only slow, set OPCL_DRIVER_TIMEOUT to more seconds."),
                 origin, failure->message);
  else if (failure->code == FAULT_CRASH)
    {
      g_set_error (error, FAULT, FAULT_CRASH,
                   _ ("The driver that %s names crashes when asked for its devices (%s). Reinstall it, or remove it."),
                   origin, failure->message);
      worker_add_last_words (worker, error);
    }
  else
    refuse (error, _ ("%s names a driver that does not work. %s Reinstall the driver, or remove it."), origin,
            failure->message);
}

/* The worker is published before it loads the driver, so that a dismissal reaches one that hangs. */
static DeviceList *
start_worker (Supervisor *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) worker = launcher_start_worker (self->launcher, cancellable, error);
  if (worker == NULL)
    return NULL;

  g_mutex_lock (&self->lock);
  g_set_object (&self->worker, worker);
  if (self->dismissed)
    helper_dismiss (worker);
  g_mutex_unlock (&self->lock);

  g_autoptr (GError) failure = NULL;
  DeviceList *reply = helper_perform (worker, &call_load, &(LoadRequest){ self->facts.library, self->environment },
                                      supervisor_get_patience (), cancellable, &failure);
  if (reply)
    return reply;

  helper_end (worker);
  explain_failed_load (self, worker, failure, error);
  return NULL;
}

Helper *
supervisor_get_worker (Supervisor *self, DeviceList **devices, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->starting)
    if (!wait_or_stop (&self->changed, &self->lock, cancellable, error))
      return NULL;
  if (self->dismissed)
    {
      fail_as_stopped (error);
      return NULL;
    }

  if (self->devices == NULL || !helper_is_alive (self->worker))
    {
      Helper *last = g_steal_pointer (&self->worker);
      g_clear_pointer (&self->devices, message_unref);
      self->starting = TRUE;
      g_mutex_unlock (&self->lock);

      g_clear_object (&last);
      DeviceList *loaded = start_worker (self, cancellable, error);

      g_mutex_lock (&self->lock);
      self->devices = loaded;
      self->starting = FALSE;
      g_cond_broadcast (&self->changed);
      if (loaded == NULL)
        return NULL;
    }

  if (devices)
    *devices = message_ref (self->devices);
  return g_object_ref (self->worker);
}

SupervisorTurn *
supervisor_take_turn (Supervisor *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->in_use)
    if (!wait_or_stop (&self->changed, &self->lock, cancellable, error))
      return NULL;
  self->in_use = TRUE;
  return g_object_ref (self);
}

gboolean
supervisor_is_in_use (Supervisor *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->in_use;
}

void
supervisor_end_turn (SupervisorTurn *turn)
{
  g_mutex_lock (&turn->lock);
  turn->in_use = FALSE;
  g_cond_broadcast (&turn->changed);
  g_mutex_unlock (&turn->lock);
  g_object_unref (turn);
}

void
supervisor_dismiss (Supervisor *self)
{
  g_mutex_lock (&self->lock);
  self->dismissed = TRUE;
  if (self->worker)
    helper_dismiss (self->worker);
  g_mutex_unlock (&self->lock);
  for_each_sibling (self, supervisor_dismiss);
}

void
supervisor_close (Supervisor *self)
{
  supervisor_dismiss (self);
  for_each_sibling (self, supervisor_close);

  g_mutex_lock (&self->lock);
  while (self->starting)
    g_cond_wait (&self->changed, &self->lock);
  g_autoptr (Helper) worker = g_steal_pointer (&self->worker);
  g_mutex_unlock (&self->lock);

  if (worker)
    helper_end (worker);
}

#include "engine/devices/launcher.h"

#include "protocol/remote-worker.h"

Launcher *
launcher_new (const char *machine, Link *link)
{
  Launcher *self = g_atomic_rc_box_new0 (Launcher);
  self->machine = g_intern_string (machine);
  self->link = link ? link_ref (link) : NULL;
  return self;
}

Launcher *
launcher_new_confined (Confinement *confinement)
{
  Launcher *self = launcher_new (NULL, NULL);
  self->confinement = confinement;
  return self;
}

Launcher *
launcher_ref (Launcher *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
launcher_clear (gpointer self)
{
  launcher_set_spare (self, NULL);
  g_clear_pointer (&((Launcher *) self)->link, link_unref);
  g_clear_pointer (&((Launcher *) self)->confinement, confinement_free);
}

void
launcher_unref (Launcher *self)
{
  g_atomic_rc_box_release_full (self, launcher_clear);
}

Helper *
launcher_start_worker (Launcher *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) spare = g_atomic_pointer_exchange (&self->spare, NULL);
  if (spare && helper_is_alive (spare))
    return g_steal_pointer (&spare);
  if (self->confinement)
    return child_start_confined_worker (self->confinement, cancellable, error);
  return self->link ? remote_worker_new (self->link, error) : child_start_worker (cancellable, error);
}

void
launcher_set_spare (Launcher *self, Helper *worker)
{
  Helper *earlier = g_atomic_pointer_exchange (&self->spare, worker ? g_object_ref (worker) : NULL);
  g_clear_object (&earlier);
}

#include "engine/devices/launcher.h"

#include "base/paths.h"
#include "protocol/worker-interface.h"

Launcher *
launcher_new (const char *const *command)
{
  Launcher *self = g_atomic_rc_box_new0 (Launcher);
  self->command = g_strdupv ((GStrv) command);
  self->kind = HELPER_LAUNCHED;
  return self;
}

Launcher *
launcher_new_local (void)
{
  g_autofree char *worker = paths_find_helper ("opcl-worker");
  Launcher *self = launcher_new ((const char *const[]){ worker, NULL });
  self->kind = HELPER_LOCAL;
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
  g_strfreev (((Launcher *) self)->command);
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
  return helper_start ((const char *const *) self->command, self->kind, &worker_interface, cancellable, error);
}

void
launcher_set_spare (Launcher *self, Helper *worker)
{
  Helper *earlier = g_atomic_pointer_exchange (&self->spare, worker ? g_object_ref (worker) : NULL);
  g_clear_object (&earlier);
}

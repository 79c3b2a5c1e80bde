/* How workers are started: here, or through one connection to another machine. Shared; any thread may use one. */

#pragma once

#include "protocol/link.h"

typedef struct
{
  const char *machine;      /* interned; NULL for this one */
  Link *link;               /* NULL likewise */
  Confinement *confinement; /* of its workers, or NULL */
  Helper *spare;            /* private */
} Launcher;

/* @machine and @link are NULL for workers on this machine. */
Launcher *launcher_new (const char *machine, Link *link);

/* For confined workers on this machine. Takes @confinement. */
Launcher *launcher_new_confined (Confinement *confinement);
Launcher *launcher_ref (Launcher *self);
void launcher_unref (Launcher *self);

/* A worker that has loaded no driver. */
Helper *launcher_start_worker (Launcher *self, GCancellable *cancellable, GError **error);

/* Keeps a worker that has loaded no driver, to be the next one started. NULL ends the one that is kept. */
void launcher_set_spare (Launcher *self, Helper *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Launcher, launcher_unref)

/* How workers are started. Shared; any thread may use one. */

#pragma once

#include "protocol/helper.h"

typedef struct
{
  GStrv command;
  HelperKind kind;
  Helper *spare; /* private */
} Launcher;

/* Runs this installation's own worker. */
Launcher *launcher_new_local (void);

/* @command runs a worker and passes standard input and output on to it. */
Launcher *launcher_new (const char *const *command);

Launcher *launcher_ref (Launcher *self);
void launcher_unref (Launcher *self);

/* A worker that has loaded no driver. */
Helper *launcher_start_worker (Launcher *self, GCancellable *cancellable, GError **error);

/* Keeps a worker that has loaded no driver, to be the next one started. NULL ends the one that is kept. */
void launcher_set_spare (Launcher *self, Helper *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Launcher, launcher_unref)

/* How workers are started. Immutable and shared. */

#pragma once

#include "protocol/helper.h"

typedef struct
{
  GStrv command;
  HelperKind kind;
} Launcher;

/* Runs this installation's own worker. */
Launcher *launcher_new_local (void);

/* @command runs a worker and passes standard input and output on to it. */
Launcher *launcher_new (const char *const *command);

Launcher *launcher_ref (const Launcher *self);
void launcher_unref (Launcher *self);

/* A worker that has loaded no driver. */
Helper *launcher_start_worker (const Launcher *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Launcher, launcher_unref)

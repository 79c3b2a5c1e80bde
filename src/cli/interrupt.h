/* Ends the command in order on SIGINT and SIGTERM, so that no worker and no temporary file is left. */

#pragma once

#include "engine/devices/engine.h"

typedef struct Interrupt Interrupt;

/* A signal cancels @cancellable. If the command then fails to wind up promptly, it is shut down where it stands. */
Interrupt *interrupt_new (Engine *engine, GCancellable *cancellable);
void interrupt_free (Interrupt *self);

/* Shuts the engine down. If a signal came, the process then dies of it, as the shell expects. */
void interrupt_shut_down (Interrupt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Interrupt, interrupt_free)

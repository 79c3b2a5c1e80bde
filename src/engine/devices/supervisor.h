/* Keeps a worker running for one driver, and starts a new one after it has ended. Any thread may use one. */

#pragma once

#include "engine/devices/launcher.h"
#include "protocol/worker-calls.h"

#define OPCL_TYPE_SUPERVISOR (supervisor_get_type ())
G_DECLARE_FINAL_TYPE (Supervisor, supervisor, OPCL, SUPERVISOR, GObject)

typedef struct
{
  const char *name, *library;
  const char *origin; /* the file or variable that names the library; "" for the simulator that we found */
  gboolean is_simulator;
} DriverFacts;

Supervisor *supervisor_new (Launcher *launcher, const DriverFacts *facts);

/* Another supervisor for the same driver, whose workers get the variables in @environment (a{ss}; may be NULL). */
Supervisor *supervisor_new_sibling (Supervisor *self, GVariant *environment);

/* A sibling whose workers are confined, as are those of its own siblings; see protocol/confinement.h. @self is of this
 * machine. Whether such a worker can start shows only when one is needed. */
Supervisor *supervisor_new_confined (Supervisor *self, const char *const *hidden, GCancellable *cancellable,
                                     GError **error);
gboolean supervisor_is_confined (Supervisor *self);

/* What engine/run/caches.h keeps for as long as @self lives. It is made on first use. */
gpointer supervisor_get_caches (Supervisor *self, gpointer (*make) (void), GDestroyNotify free_caches);

const DriverFacts *supervisor_get_facts (Supervisor *self);

/* The name of its machine; NULL for this one. */
const char *supervisor_get_machine (Supervisor *self);

/* How many seconds a driver may take to answer a question. */
double supervisor_get_patience (void);

/* The worker, started if need be. @devices, if not NULL, is set to a reference to its driver's devices. */
Helper *supervisor_get_worker (Supervisor *self, DeviceList **devices, GCancellable *cancellable, GError **error);

/* A lock on the worker: only who holds the turn may give it jobs. Taking one waits, and can be cancelled. */
typedef Supervisor SupervisorTurn;
SupervisorTurn *supervisor_take_turn (Supervisor *self, GCancellable *cancellable, GError **error);
void supervisor_end_turn (SupervisorTurn *turn);

/* Whether someone has the turn at this moment. */
gboolean supervisor_is_in_use (Supervisor *self);

/* Tells the worker, and those of its siblings, to end, and starts no other. */
void supervisor_dismiss (Supervisor *self);

/* Dismisses it, and waits until the worker has gone. */
void supervisor_close (Supervisor *self);

/* Adds what the worker wrote last to @error's message, if it wrote anything. */
void worker_add_last_words (Helper *worker, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SupervisorTurn, supervisor_end_turn)

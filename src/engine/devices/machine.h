/* This machine or another one, and its drivers. Any thread may use one; a function that takes a GCancellable blocks. */

#pragma once

#include "engine/devices/driver.h"
#include "engine/devices/route.h"

typedef struct Machine Machine;

typedef enum
{
  MACHINE_APART,      /* not connected: it was never needed, or the user has disconnected */
  MACHINE_CONNECTING, /* perhaps waiting for a login, or in a queue */
  MACHINE_CONNECTED,
  MACHINE_FAILED, /* it could not be reached, or the connection was lost */
} MachineState;

/* Called on any thread, when the state, the status or the list of drivers has changed. */
typedef void (*MachineFunc) (Machine *machine, gpointer data);

/* For the engine. The first makes a machine that @launcher already reaches; the second, one that connects on demand. */
Machine *machine_new (Launcher *launcher, MachineFunc changed, gpointer data);
Machine *machine_new_remote (Route *route, MachineFunc changed, gpointer data);
Machine *machine_ref (Machine *self);
void machine_unref (Machine *self);

/* NULL for this machine. */
const char *machine_get_name (Machine *self);
const Route *machine_get_route (Machine *self);

MachineState machine_get_state (Machine *self);

/* Sentences for the user, or NULL: what a connection waits for, why it failed, or a remark on one that works. */
char *machine_dup_status (Machine *self);

/* Connects if need be, lists the drivers, and returns at once. Unless @afresh, a list that has been made stays. */
void machine_look (Machine *self, gboolean afresh);

/* Gives up connecting, or ends the connection and its workers; returns at once. */
void machine_leave (Machine *self);

/* Calls machine_look(), and waits until the drivers have been listed. */
gboolean machine_wait (Machine *self, GCancellable *cancellable, GError **error);

/* Whether no listing is under way, one has been made or has failed, and each driver has answered. */
gboolean machine_is_settled (Machine *self);

/* The Drivers known so far. Those of a lost connection stay until the next one. */
GPtrArray *machine_list_drivers (Machine *self);

/* The default among its devices so far, or NULL. */
Device *machine_get_default_device (Machine *self);

/* How its workers are started; NULL until it has been reached. */
Launcher *machine_dup_launcher (Machine *self);

/* Ends all workers and waits for that. Nothing starts afterwards. */
void machine_shut_down (Machine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Machine, machine_unref)

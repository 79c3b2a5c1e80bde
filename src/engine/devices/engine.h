/* The machines, their drivers and their devices. Any thread may call it; a function that takes a GCancellable blocks.
 *
 * One machine is the home: it has the default device, and only it is connected or waited for unless another is named.
 *
 * The signal "changed" is emitted in the main context that made the engine, when a machine's state or status changes,
 * when its drivers have been listed, and whenever one answers or fails. */

#pragma once

#include "engine/devices/machine.h"

#define OPCL_TYPE_ENGINE (engine_get_type ())
G_DECLARE_FINAL_TYPE (Engine, engine, OPCL, ENGINE, GObject)

/* Starts nothing: a driver is loaded when something needs it. */
Engine *engine_new (void);

/* An engine whose one machine is the one that @launcher starts workers on. */
Engine *engine_new_with_launcher (Launcher *launcher);

/* The engine owns the new machine, which is not connected until it is needed. Fails if the name is taken. */
Machine *engine_add_machine (Engine *self, Route *route, GError **error);
void engine_remove_machine (Engine *self, Machine *machine);

/* For a new engine: adds a machine, makes it the home, and lists no other's drivers. @tell is called when it changes.
 */
void engine_move_home (Engine *self, Route *route, MachineFunc tell);
Machine *engine_get_home (Engine *self);

/* The Machines, this one first. */
GPtrArray *engine_list_machines (Engine *self);

/* A reference to the machine of that name, or NULL if there is none. This machine's name is NULL. */
Machine *engine_get_machine (Engine *self, const char *name);

/* Starts asking all drivers side by side, and returns at once. */
void engine_start (Engine *self);

/* Looks for drivers afresh, starts them, and returns at once. Those with devices keep their warm workers, and one that
 * has yet to answer keeps its turn; the others are tried anew. A run that is under way goes on. */
void engine_refresh (Engine *self);

/* Ends every worker and waits until each has cleaned up. What is under way fails as cancelled. */
void engine_shut_down (Engine *self);

/* The Drivers known so far, in the order that numbers the devices. */
GPtrArray *engine_list_drivers (Engine *self);

/* The Devices known so far. Once every driver has answered, a device's position is its index. */
GPtrArray *engine_list_devices (Engine *self);

/* Whether every driver of the home machine has answered or failed. */
gboolean engine_is_settled (Engine *self);

/* Why the drivers could not even be listed, or NULL. */
const char *engine_get_failure (Engine *self);

/* Waits until the drivers have been listed, and loads none. */
gboolean engine_discover (Engine *self, GCancellable *cancellable, GError **error);

/* Starts asking one of the engine's drivers, unless that has been done. */
void engine_start_driver (Engine *self, Driver *driver);

/* Waits until a driver that was started has answered or failed. */
gboolean engine_wait_for_driver (Engine *self, Driver *driver, GCancellable *cancellable, GError **error);

/* Starts these Drivers, and waits for them all. */
gboolean engine_ask_drivers (Engine *self, GPtrArray *drivers, GCancellable *cancellable, GError **error);

/* Starts the engine and waits until every driver of the home machine has answered or failed. */
gboolean engine_settle (Engine *self, GCancellable *cancellable, GError **error);

/* @query is an index, "cpu", "gpu", a device's id, or part of a name; NULL for the default. After a machine's name and
 * a colon it means that machine's, which is connected if need be. Loads and waits for no more drivers than the answer
 * depends on. */
Device *engine_find_device (Engine *self, const char *query, GCancellable *cancellable, GError **error);

/* Fails, with the reason, if finding @query would first have to connect to another machine. */
gboolean engine_check_connected (Engine *self, const char *query, GError **error);

/* The driver that offers @device; NULL if a refresh has found it gone. */
Driver *engine_get_driver (Engine *self, const Device *device);

/* The default among the devices known so far on the home machine, or NULL. */
Device *engine_get_default_device (Engine *self);

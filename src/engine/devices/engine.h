/* Finds the drivers and their devices. Any thread may call it; a function that takes a GCancellable blocks.
 *
 * The signal "changed" is emitted in the main context that made the engine, when the drivers have been listed and
 * whenever one answers or fails. */

#pragma once

#include "engine/devices/driver.h"

#define OPCL_TYPE_ENGINE (engine_get_type ())
G_DECLARE_FINAL_TYPE (Engine, engine, OPCL, ENGINE, GObject)

/* Starts nothing: a driver is loaded when something needs it. */
Engine *engine_new (void);

/* An engine whose workers are started by @launcher. */
Engine *engine_new_with_launcher (Launcher *launcher);

Launcher *engine_get_launcher (Engine *self);

/* Starts asking all drivers side by side, and returns at once. */
void engine_start (Engine *self);

/* Looks for drivers afresh, starts them, and returns at once. Those with devices keep their warm workers, and one that
 * has yet to answer keeps its turn; the others are tried anew. A run that is under way goes on. */
void engine_refresh (Engine *self);

/* Ends every worker and waits until each has cleaned up. What is under way fails as cancelled. */
void engine_shut_down (Engine *self);

/* The Drivers known so far, in the order that numbers the devices. */
GPtrArray *engine_list_drivers (Engine *self);

/* The Devices known so far. Once the engine has settled, a device's place is its index. */
GPtrArray *engine_list_devices (Engine *self);

/* Whether every driver has answered or failed. */
gboolean engine_is_settled (Engine *self);

/* Why the drivers could not even be listed, or NULL. */
const char *engine_get_failure (Engine *self);

/* Waits until the drivers have been listed, and loads none. */
gboolean engine_discover (Engine *self, GCancellable *cancellable, GError **error);

/* Starts asking one of the engine's drivers, unless that has been done. */
void engine_start_driver (Engine *self, Driver *driver);

/* Waits until a driver that was started has answered or failed. */
gboolean engine_wait_for_driver (Engine *self, Driver *driver, GCancellable *cancellable, GError **error);

/* Starts the engine and waits until it has settled. */
gboolean engine_settle (Engine *self, GCancellable *cancellable, GError **error);

/* @query is an index, "cpu", "gpu", a device's id, or part of a name; NULL for the default. Loads and waits for no more
 * drivers than the answer depends on. */
Device *engine_find_device (Engine *self, const char *query, GCancellable *cancellable, GError **error);

/* The driver that offers @device; NULL if a refresh has found it gone. */
Driver *engine_get_driver (Engine *self, const Device *device);

/* The default among the devices known so far, or NULL. */
Device *engine_get_default_device (Engine *self);

/* The other machines that the user has named: kept in the engine, and remembered in the settings. */

#pragma once

#include "engine/devices/engine.h"

/* Gives @engine the remembered machines, and connects to none. */
void saved_machines_load (Engine *engine, GSettings *settings);

/* Adds a machine, in place of @old unless that is NULL; the choice of device follows it. @old stays if it has this very
 * route, and on failure. The result is borrowed. */
Machine *saved_machines_put (Engine *engine, GSettings *settings, Machine *old, Route *route, GError **error);
void saved_machines_remove (Engine *engine, GSettings *settings, Machine *machine);

/* The choice that stands for the best device of another machine, and that starts the id of each. */
char *saved_machines_make_choice (Machine *machine);
void saved_machines_choose (GSettings *settings, Machine *machine);
gboolean saved_machines_is_chosen (GSettings *settings, Machine *machine);

/* Whether @choice, a device's id or one of the above, is on @machine, which is another machine. */
gboolean saved_machines_choice_is_on (const char *choice, Machine *machine);

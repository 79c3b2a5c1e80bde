/* The other machines that the user has named: kept in the engine, and remembered in the settings. */

#pragma once

#include "engine/devices/engine.h"

/* Gives @engine the remembered machines, and connects to none. */
void saved_machines_load (Engine *engine, GSettings *settings);

/* Adds a machine, in place of @old unless that is NULL; a choice of @old's device moves to it. @old stays if it has
 * the same route, and on failure. The result is borrowed. */
Machine *saved_machines_put (Engine *engine, GSettings *settings, Machine *old, Route *route, GError **error);
void saved_machines_remove (Engine *engine, GSettings *settings, Machine *machine);

/* A choice is a value of the setting "device". This one means the best device of @machine, and is a prefix of the ids
 * of all its devices. */
char *saved_machines_make_choice (Machine *machine);
void saved_machines_choose (GSettings *settings, Machine *machine);
gboolean saved_machines_is_chosen (GSettings *settings, Machine *machine);

/* Whether @choice, a device's id or one of the above, is on @machine, which is another machine. */
gboolean saved_machines_choice_is_on (const char *choice, Machine *machine);

/* What views say about a machine and its connection. */

#pragma once

#include "engine/devices/engine.h"

/* Its name, or "This Machine". */
const char *connection_get_title (Machine *machine);

/* "@name on MACHINE", or just @name where @machine, a machine's name, is NULL. */
char *connection_qualify (const char *name, const char *machine);

/* Whether its devices can be used without connecting first. */
gboolean connection_is_up (Machine *machine);

/* A word or two, such as "Not Connected". */
const char *connection_get_state_label (Machine *machine);

/* Sentences: its status or, where it has none, its state. */
char *connection_describe (Machine *machine);

/* The label and the action of a machine's button, which connects, gives up, disconnects or reconnects, by its state. */
const char *connection_get_switch_label (Machine *machine);
void connection_switch (Machine *machine);

/* Reaching the relay on another machine, and saying why that takes long or fails. */

#pragma once

#include "engine/devices/route.h"
#include "protocol/child.h"

/* Gets a sentence on what is being waited for, whenever that changes. */
typedef void (*WaitingFunc) (const char *sentence, gpointer data);

/* Blocks for as long as a login or a queue takes, and gives the relay with its channel open. @remark is set to what
 * the user should know of a connection that works, or to NULL. */
Child *connecting_start_relay (const Route *route, WaitingFunc waiting, gpointer data, char **remark,
                               GCancellable *cancellable, GError **error);

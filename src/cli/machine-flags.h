/* The flags that send a command to another machine. */

#pragma once

#include "cli/invocation.h"

void machine_flags_add (Invocation *invocation);

/* Makes the machine that was named, if any, the engine's home. It is connected when it is first needed. */
gboolean machine_flags_apply (Invocation *invocation, GError **error);

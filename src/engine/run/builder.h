/* Has a worker build sources, unless it still has that program. */

#pragma once

#include "engine/run/build.h"

/* A build that the driver refused is a Build too. @built tells whether the compiler ran. @timeout is the request's. */
Build *builder_build (Helper *worker, const Device *device, Sources *sources, double timeout, gboolean *built,
                      GCancellable *cancellable, GError **error);

/* What the worker knows the program by. */
char *builder_get_key (const Device *device, const Sources *sources);

/* Has a worker build sources, unless it still has that program. */

#pragma once

#include "engine/result/build.h"

/* A build that the driver refused is a Build too. @built tells whether the compiler ran. @timeout is the request's. */
Build *builder_build (Helper *worker, const Device *device, Sources *sources, gboolean as_library, double timeout,
                      gboolean *built, GCancellable *cancellable, GError **error);

/* The binary of a build that succeeded in this turn; or, given @language, its code as text. */
GBytes *builder_fetch (Helper *worker, const Device *device, const Build *build, char **language, double timeout,
                       GCancellable *cancellable, GError **error);

/* What the worker knows the program by. */
char *builder_get_key (const Device *device, const Sources *sources, gboolean as_library);

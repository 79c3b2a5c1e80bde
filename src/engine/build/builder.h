/* Has a worker build sources, unless it still has that program. */

#pragma once

#include "engine/build/type-probe.h"
#include "engine/result/build.h"

/* Borrows all of its fields. The caller must hold the worker's SupervisorTurn. */
typedef struct
{
  Helper *worker;
  const Device *device;
  GPtrArray *cache; /* from builder_new_cache(): the programs that this worker holds */
  MacroFunc ask_macros;
  double timeout; /* the request's */
  GCancellable *cancellable;
  gboolean skips_types;   /* nothing is planned from the build, so its parameters' types need not be resolved */
  gboolean checks_bounds; /* see BuildRequest */
} Builder;

GPtrArray *builder_new_cache (void);

/* A build that the driver refused is a Build too. @built tells whether the compiler ran. */
Build *builder_build (const Builder *self, Sources *sources, gboolean as_library, gboolean *built, GError **error);

/* The binary of a build that succeeded in this turn; or, given @language, its code as text. */
GBytes *builder_fetch (const Builder *self, const Build *build, char **language, GError **error);

/* The key under which the worker keeps the program. */
char *builder_get_key (const Device *device, const Sources *sources, gboolean as_library);

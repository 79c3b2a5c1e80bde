/* Which of the worker's builds go through the cache of binaries: those of small programs on a CPU, once they repeat.
 *
 * A CPU driver's own cache still preprocesses the source, which is a quarter of a whole run. But asking for a binary
 * makes it compile every kernel, so that is not done at a source's first build, which is the one after an edit. Nor
 * does a worker spend longer on it than on building: a large suite gets its binaries over several runs. */

#pragma once

#include "opcl/cache-entry.h"
#include "worker/compilation.h"

/* The entry for the sources that have @hash. It has no key if they are not worth caching. */
CacheEntry binary_cache_find (const Compilation *compilation, const char *hash);

/* Offers @program, whose build from source began at the monotonic time @start and has just ended. */
void binary_cache_offer (const CacheEntry *entry, OpclProgram *program, const char *log, gint64 start);

/* The rewriter's answers on disk, so that checking unchanged sources needs neither Clang nor the driver's macros. */

#pragma once

#include "engine/result/build.h"
#include "protocol/rewrite-messages.h"

/* The path of the entry for the sources of the plain @build, or NULL if they must not be cached. */
char *rewrite_cache_find (const Build *build, const Device *device, const RewriteOptions *options);

/* NULL where the entry is missing or damaged. In both of these, @path may be NULL. */
Rewritten *rewrite_cache_load (const char *path);
void rewrite_cache_save (const char *path, const Rewritten *rewritten);

/* Keeps the binaries of small programs that are built again and again, as by a script that calls opcl.
 *
 * A CPU driver's own cache still preprocesses the source, which is a quarter of a whole run. But asking for a binary
 * makes it compile every kernel, so that is not done at a source's first build, which is the one after an edit. */

#pragma once

#include "worker/assembly.h"

/* The program that was kept under @key, or NULL. */
OpclProgram *repeats_find (const Assembly *assembly, const char *key);

/* @program has just been built from source. */
void repeats_note (const Assembly *assembly, const char *key, OpclProgram *program);

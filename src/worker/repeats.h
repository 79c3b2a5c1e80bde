/* Keeps the binaries of small programs that are built again and again, as by a script that calls opcl.
 *
 * A CPU driver's own cache still preprocesses the source, which is a quarter of a whole run. But asking for a binary
 * makes it compile every kernel, so that is not done at a source's first build, which is the one after an edit. Nor
 * does a worker spend longer on it than on building: a large suite gets its binaries over several runs. */

#pragma once

#include "worker/assembly.h"

/* One build, from its look-up on. */
typedef struct
{
  char *tag; /* NULL if the program is not worth keeping */
  char *folder;
  gboolean was_built_before;
  gint64 start;
} Repeat;

/* Fills in @self, and gives the program that was kept under @key, or NULL. */
OpclProgram *repeat_find (Repeat *self, const Assembly *assembly, const char *key);

/* @program was not found, and has just been built from source. */
void repeat_note (const Repeat *self, const Assembly *assembly, OpclProgram *program);

void repeat_clear (Repeat *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Repeat, repeat_clear)

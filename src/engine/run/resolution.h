/* Completes the parameters that a driver leaves open, such as typedefs and structs, with what libclang finds. */

#pragma once

#include "engine/result/build.h"

/* What libclang said about one program. Zeroed until it has been asked. */
typedef struct
{
  GArray *signatures;
  char *failure;
} Resolution;

void resolution_clear (Resolution *self);

/* Asks libclang if @build needs it and @self has no answer yet. A parameter that stays open gets its obstacle, so this
 * fails only when it is stopped. */
gboolean resolution_apply (Resolution *self, Build *build, const Device *device, GCancellable *cancellable,
                           GError **error);

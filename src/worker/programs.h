/* The programs that this worker has built. Each is kept under its key until a later build tells it to drop them, so
 * that a run needs no build of its own. */

#pragma once

#include <opcl/opcl.h>

#include "protocol/worker-calls.h"

typedef struct
{
  BuildRequest *request;
  OpclDevice *device;
  OpclProgram *program;
  GPtrArray *kernels;
  gboolean is_used; /* it has run, or its binary was fetched, after which PoCL 7 leaves its variables unset */
} WarmProgram;

/* Call it before each run. A program that has been used and has global or static variables, by its text or by its
 * driver's word, is built anew with new kernels, so that the variables start from their initial values. */
gboolean programs_renew (const char *key, gboolean has_variables, GError **error);

const WarmProgram *programs_find (const char *key, GError **error);
OpclKernel *warm_program_find_kernel (const WarmProgram *self, const char *name, GError **error);

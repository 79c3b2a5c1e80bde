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

/* Comes before each run of a program that was found. If it has global or static variables, as its text or its driver
 * says, and is used, builds it anew, with new kernels. */
gboolean programs_renew (const char *key, gboolean has_variables, GError **error);

const WarmProgram *programs_find (const char *key, GError **error);
OpclKernel *warm_program_find_kernel (const WarmProgram *self, const char *name, GError **error);

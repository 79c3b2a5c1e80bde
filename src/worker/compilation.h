/* Has the driver compile and link a build's units (text, SPIR-V, binaries or built-in kernels) into one program. */

#pragma once

#include <opcl/opcl.h>

#include "protocol/worker-calls.h"

typedef struct
{
  OpclContext *context;
  OpclDevice *device;
  const BuildRequest *request;
  const char *options; /* in place of the request's */
  GString *log;        /* gets what the compiler and the linker say */
} Compilation;

/* An OPCL_ERROR is the driver's; a source that cannot be used at all is refused. */
OpclProgram *compilation_run (const Compilation *self, GError **error);

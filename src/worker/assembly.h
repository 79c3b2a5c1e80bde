/* Makes one program of a build's sources, whatever their forms. */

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
} Assembly;

/* An OPCL_ERROR is the driver's; a source that cannot be used at all is refused. */
OpclProgram *assembly_make (const Assembly *self, GError **error);

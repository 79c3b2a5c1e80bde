/* Makes one program of a build's sources, whatever their forms. */

#pragma once

#include <opcl/opcl.h>

typedef struct
{
  OpclContext *context;
  OpclDevice *device;
  GVariant *units; /* as the method Build has them */
  const char *options;
  gboolean as_library;
  GString *log; /* gets what the compiler and the linker say */
} Assembly;

/* An OPCL_ERROR is the driver's; a source that cannot be used at all is refused. */
OpclProgram *assembly_make (const Assembly *self, GError **error);

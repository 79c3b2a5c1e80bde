/* The programs that this worker has built and keeps warm. */

#pragma once

#include <gio/gio.h>
#include <opcl/opcl.h>

typedef struct
{
  OpclDevice *device;
  OpclProgram *program;
  GPtrArray *kernels;
} WarmProgram;

/* The method Build. */
GVariant *programs_build (GDBusConnection *channel, GVariant *parameters, GError **error);

/* The method Fetch. */
GVariant *programs_fetch (GDBusConnection *channel, GVariant *parameters, GError **error);

const WarmProgram *programs_find (const char *key, GError **error);
OpclKernel *warm_program_find_kernel (const WarmProgram *self, const char *name, GError **error);

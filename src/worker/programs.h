/* The programs that this worker has built and keeps warm. */

#pragma once

#include <gio/gio.h>
#include <opcl/opcl.h>

typedef struct
{
  GVariant *job; /* the parameters of its Build */
  OpclDevice *device;
  OpclProgram *program;
  GPtrArray *kernels;
  gboolean has_run;
} WarmProgram;

/* The method Build. */
GVariant *programs_build (GDBusConnection *channel, GVariant *parameters, GError **error);

/* The method Fetch. */
GVariant *programs_fetch (GDBusConnection *channel, GVariant *parameters, GError **error);

/* Comes before each run of a program that was found. If it has global or static variables, as its text or its driver
 * says, and has run before, builds it anew, with new kernels. */
gboolean programs_renew (const char *key, gboolean has_variables, GError **error);

const WarmProgram *programs_find (const char *key, GError **error);
OpclKernel *warm_program_find_kernel (const WarmProgram *self, const char *name, GError **error);

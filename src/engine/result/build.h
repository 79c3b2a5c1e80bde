/* What a driver made of some sources. Immutable and shared. */

#pragma once

#include "engine/build-log/diagnostic.h"
#include "engine/devices/device.h"
#include "engine/result/kernel.h"
#include "engine/source/usage.h"

typedef struct
{
  Sources *sources;
  gboolean ok, is_library;
  char *log;              /* the driver's, made valid UTF-8 */
  GPtrArray *diagnostics; /* of Diagnostic */
  GArray *kernels;        /* of Kernel; empty unless ok, and for a library */
  double time_ms;
  char *compiler; /* equal wherever the same sources give the same program; NULL where that is not known */
} Build;

/* From the worker's @reply. @device, which may be NULL, is used only for the hints under the compiler's messages. */
Build *build_new (Sources *sources, const Device *device, gboolean is_library, const BuildReply *reply);
Build *build_ref (Build *self);
void build_unref (Build *self);

const Kernel *build_find_kernel (const Build *self, const char *name);

/* The structs that the kernels take, as const ElementType *, each once. */
GPtrArray *build_list_structs (const Build *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Build, build_unref)

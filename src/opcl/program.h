#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

#define OPCL_TYPE_PROGRAM (opcl_program_get_type ())
G_DECLARE_FINAL_TYPE (OpclProgram, opcl_program, OPCL, PROGRAM, GObject)

OpclProgram *opcl_program_new_from_source (OpclContext *context, const char *source, gssize length, GError **error);

/* Adds -cl-kernel-arg-info where the driver knows it. A NULL device means all of the context's. */
gboolean opcl_program_build (OpclProgram *self, OpclDevice *device, const char *options, GError **error);

cl_program opcl_program_get_handle (OpclProgram *self);
OpclContext *opcl_program_get_context (OpclProgram *self);
const char *opcl_program_get_options (OpclProgram *self);
cl_build_status opcl_program_get_status (OpclProgram *self, OpclDevice *device);
char *opcl_program_dup_log (OpclProgram *self, OpclDevice *device);
guint opcl_program_get_n_kernels (OpclProgram *self);
GPtrArray *opcl_program_create_kernels (OpclProgram *self, GError **error);

G_END_DECLS

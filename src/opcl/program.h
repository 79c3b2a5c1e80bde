#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclProgram:
 *
 * Code from source, SPIR-V, a binary or a device, with its options, its log and its kernels.
 */
#define OPCL_TYPE_PROGRAM (opcl_program_get_type ())
G_DECLARE_FINAL_TYPE (OpclProgram, opcl_program, OPCL, PROGRAM, GObject)

/**
 * OpclProgramKind:
 * @OPCL_PROGRAM_EXECUTABLE: its kernels can run
 * @OPCL_PROGRAM_OBJECT: compiled, to be linked
 * @OPCL_PROGRAM_LIBRARY: objects linked together, to be linked again
 *
 * What a build, a compilation or a link made.
 */
typedef enum
{
  OPCL_PROGRAM_EXECUTABLE,
  OPCL_PROGRAM_OBJECT,
  OPCL_PROGRAM_LIBRARY,
} OpclProgramKind;

/**
 * OpclHeader:
 * @name: as it is written in `#include`
 * @source: its text
 *
 * A header that is in memory rather than in a file. A list of them ends with one whose @name is %NULL.
 */
typedef struct
{
  const char *name;
  const char *source;
} OpclHeader;

/* These two are then built, or compiled and linked. */
OpclProgram *opcl_program_new_from_source (OpclContext *context, const char *source, gssize length, GError **error);
OpclProgram *opcl_program_new_from_spirv (OpclContext *context, GBytes *module, GError **error);
/* Ready to run. @names are separated by semicolons; NULL means all that the device has. */
OpclProgram *opcl_program_new_from_built_in_kernels (OpclContext *context, OpclDevice *device, const char *names,
                                                     GError **error);

/* Adds -cl-kernel-arg-info where the driver knows it. A NULL device means all of the context's. */
gboolean opcl_program_build (OpclProgram *self, OpclDevice *device, const char *options, GError **error);
gboolean opcl_program_compile (OpclProgram *self, OpclDevice *device, const char *options, const OpclHeader *headers,
                               GError **error);
/* Makes an executable or a library. @log is set also when the link fails. */
OpclProgram *opcl_program_link (OpclProgram *const *inputs, guint n_inputs, OpclDevice *device, OpclProgramKind kind,
                                const char *options, char **log, GError **error);

OpclProgramKind opcl_program_get_kind (OpclProgram *self);
gboolean opcl_program_is_from_binary (OpclProgram *self);
cl_program opcl_program_get_handle (OpclProgram *self);
OpclContext *opcl_program_get_context (OpclProgram *self);
const char *opcl_program_get_options (OpclProgram *self);
gint32 opcl_program_get_status (OpclProgram *self, OpclDevice *device);
char *opcl_program_dup_log (OpclProgram *self, OpclDevice *device);
gsize opcl_program_get_variables_size (OpclProgram *self, OpclDevice *device);
guint opcl_program_get_n_kernels (OpclProgram *self);
GPtrArray *opcl_program_create_kernels (OpclProgram *self, GError **error);

G_END_DECLS

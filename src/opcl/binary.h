#pragma once

#include "opcl/program.h"

G_BEGIN_DECLS

/**
 * OpclBinaryInfo:
 * @kind: what the binary holds
 * @platform: the name of the platform that made it
 * @device: the name of the device
 * @driver_version: `CL_DRIVER_VERSION`
 * @options: of the build, compilation or link
 * @code: the driver's own binary
 *
 * What a saved binary says of itself.
 */
typedef struct
{
  OpclProgramKind kind;
  char *platform;
  char *device;
  char *driver_version;
  char *options;
  GBytes *code;

  /*< private >*/
  GVariant *kernels;
} OpclBinaryInfo;

#define OPCL_TYPE_BINARY_INFO (opcl_binary_info_get_type ())
GType opcl_binary_info_get_type (void);

/* Needs no driver. Anything but a whole, undamaged binary is CL_INVALID_BINARY. */
OpclBinaryInfo *opcl_binary_info_new (GBytes *binary, GError **error);
OpclBinaryInfo *opcl_binary_info_copy (const OpclBinaryInfo *self);
void opcl_binary_info_free (OpclBinaryInfo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OpclBinaryInfo, opcl_binary_info_free)

/* In libopcl's container, to be saved. */
GBytes *opcl_program_dup_binary (OpclProgram *self, OpclDevice *device, GError **error);
/* As the driver gives it: PTX text on NVIDIA, LLVM bitcode on Oclgrind. */
GBytes *opcl_program_dup_driver_binary (OpclProgram *self, OpclDevice *device, GError **error);
/* An executable comes back ready to run, an object or a library ready to link: do not build it. */
OpclProgram *opcl_program_new_from_binary (OpclContext *context, OpclDevice *device, GBytes *binary, GError **error);

G_END_DECLS

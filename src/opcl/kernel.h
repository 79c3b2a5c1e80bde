#pragma once

#include "opcl/event.h"
#include "opcl/program.h"
#include "opcl/range.h"
#include "opcl/sampler.h"

G_BEGIN_DECLS

/**
 * OpclKernel:
 *
 * A kernel function with its arguments. It holds the memory objects and samplers that are bound to it.
 */
#define OPCL_TYPE_KERNEL (opcl_kernel_get_type ())
G_DECLARE_FINAL_TYPE (OpclKernel, opcl_kernel, OPCL, KERNEL, GObject)

/**
 * OpclParameter:
 * @name: as in the source
 * @type_name: such as "float*", with typedefs unresolved
 * @address_space: (type guint32): a `CL_KERNEL_ARG_ADDRESS_` value
 * @access: (type guint32): a `CL_KERNEL_ARG_ACCESS_` value
 * @qualifiers: (type guint64): `CL_KERNEL_ARG_TYPE_` bits: const, restrict, volatile, pipe
 *
 * A parameter of a kernel. What the driver does not tell is %NULL or 0.
 */
typedef struct
{
  char *name;
  char *type_name;
  cl_kernel_arg_address_qualifier address_space;
  cl_kernel_arg_access_qualifier access;
  cl_kernel_arg_type_qualifier qualifiers;
} OpclParameter;

/**
 * OpclKernelLimits:
 * @work_group_size: the most work-items in one group
 * @required_size: from `reqd_work_group_size`, or zeros
 * @preferred_multiple: of the work-group size
 * @local_memory: bytes for each group, with the local arguments that are set
 * @private_memory: bytes for each work-item
 *
 * What a kernel needs and allows on one device.
 */
typedef struct
{
  gsize work_group_size;
  gsize required_size[3];
  gsize preferred_multiple;
  guint64 local_memory;
  guint64 private_memory;
} OpclKernelLimits;

OpclKernel *opcl_kernel_new (OpclProgram *program, const char *name, GError **error);
OpclKernel *opcl_kernel_new_from_source (OpclContext *context, const char *source, const char *name, GError **error);

cl_kernel opcl_kernel_get_handle (OpclKernel *self);
const char *opcl_kernel_get_name (OpclKernel *self);
guint opcl_kernel_get_n_parameters (OpclKernel *self);
const OpclParameter *opcl_kernel_get_parameter (OpclKernel *self, guint index);
gboolean opcl_kernel_get_limits (OpclKernel *self, OpclDevice *device, OpclKernelLimits *limits, GError **error);

gboolean opcl_kernel_set_bytes (OpclKernel *self, guint index, gconstpointer data, gsize size, GError **error);
/* A NULL object is a null pointer. */
gboolean opcl_kernel_set_mem_object (OpclKernel *self, guint index, gpointer object, GError **error);
gboolean opcl_kernel_set_sampler (OpclKernel *self, guint index, OpclSampler *sampler, GError **error);
gboolean opcl_kernel_set_local (OpclKernel *self, guint index, gsize size, GError **error);
void opcl_kernel_flush (OpclKernel *self);

gboolean opcl_kernel_run (OpclKernel *self, OpclDevice *device, const OpclRange *range, GError **error);
gboolean opcl_kernel_enqueue (OpclKernel *self, OpclDevice *device, const OpclRange *range, OpclEvent **event,
                              GError **error);

G_END_DECLS

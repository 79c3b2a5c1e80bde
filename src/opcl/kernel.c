#include "opcl/private.h"

typedef struct
{
  OpclParameter parameter;
  gboolean is_set;
  GObject *held; /* a memory object or a sampler */
  gboolean is_memory;
} Argument;

struct _OpclKernel
{
  GObject parent_instance;
  OpclProgram *program;
  OpclContext *context; /* the program's */
  cl_kernel handle;
  char *name;
  cl_uint n_arguments;
  Argument *arguments;
};

G_DEFINE_FINAL_TYPE (OpclKernel, opcl_kernel, G_TYPE_OBJECT)

static void
opcl_kernel_finalize (GObject *object)
{
  OpclKernel *self = OPCL_KERNEL (object);

  clReleaseKernel (self->handle);
  for (guint i = 0; i < self->n_arguments; i++)
    {
      g_clear_object (&self->arguments[i].held);
      g_free (self->arguments[i].parameter.name);
      g_free (self->arguments[i].parameter.type_name);
    }
  g_free (self->arguments);
  g_free (self->name);
  g_object_unref (self->program);
  G_OBJECT_CLASS (opcl_kernel_parent_class)->finalize (object);
}

static void
opcl_kernel_class_init (OpclKernelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_kernel_finalize;
}

static void
opcl_kernel_init (OpclKernel *self)
{
}

static cl_int
get_kernel_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return clGetKernelInfo (info->handle, id, size, value, size_out);
}

static cl_int
get_parameter_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return clGetKernelArgInfo (info->handle, info->index, id, size, value, size_out);
}

/* Each query that the driver refuses leaves its field empty. */
static void
describe_parameter (cl_kernel handle, guint index, OpclParameter *parameter)
{
  OpclInfo info = { "clGetKernelArgInfo", get_parameter_info, handle, .index = index };

  parameter->name = opcl_info_dup_string (info, CL_KERNEL_ARG_NAME);
  parameter->type_name = opcl_info_dup_string (info, CL_KERNEL_ARG_TYPE_NAME);
  info.get (&info, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter->address_space, &parameter->address_space, NULL);
  info.get (&info, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof parameter->access, &parameter->access, NULL);
  info.get (&info, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof parameter->qualifiers, &parameter->qualifiers, NULL);
}

OpclKernel *
opcl_kernel_new_take (OpclProgram *program, cl_kernel handle)
{
  OpclKernel *self = g_object_new (OPCL_TYPE_KERNEL, NULL);

  self->program = g_object_ref (program);
  self->context = opcl_program_get_context (program);
  self->handle = handle;
  self->name = opcl_info_dup_name ((OpclInfo){ "clGetKernelInfo", get_kernel_info, handle }, CL_KERNEL_FUNCTION_NAME);
  clGetKernelInfo (handle, CL_KERNEL_NUM_ARGS, sizeof self->n_arguments, &self->n_arguments, NULL);
  self->arguments = g_new0 (Argument, self->n_arguments);

  gboolean driver_tells = opcl_platform_get_version (opcl_context_get_platform (self->context)) >= 120;
  for (guint i = 0; i < self->n_arguments; i++)
    if (!opcl_program_recall_parameter (program, self->name, i, &self->arguments[i].parameter) && driver_tells)
      describe_parameter (handle, i, &self->arguments[i].parameter);
  return self;
}

/**
 * opcl_kernel_new:
 * @program: a built program
 * @name: of a kernel function in it
 * @error: return location for an error
 *
 * Takes a kernel from a program.
 *
 * Returns: (transfer full): a new kernel, with no argument set
 */
OpclKernel *
opcl_kernel_new (OpclProgram *program, const char *name, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (program) && name != NULL, NULL);

  if (!opcl_program_check_built (program, error))
    return NULL;

  cl_int status;
  cl_kernel handle = clCreateKernel (opcl_program_get_handle (program), name, &status);
  return opcl_check (status, "clCreateKernel", error) ? opcl_kernel_new_take (program, handle) : NULL;
}

/**
 * opcl_kernel_new_from_source:
 * @context: an open context
 * @source: OpenCL C
 * @name: of a kernel function in it
 * @error: holds the build log, if the build fails
 *
 * Builds @source for all of the context's devices and takes one kernel from it.
 *
 * Returns: (transfer full): a new kernel
 */
OpclKernel *
opcl_kernel_new_from_source (OpclContext *context, const char *source, const char *name, GError **error)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_source (context, source, -1, error);

  if (program == NULL)
    return NULL;
  if (opcl_program_build (program, NULL, NULL, error))
    return opcl_kernel_new (program, name, error);

  g_autofree char *log = opcl_program_dup_log (program, NULL);
  opcl_append_log (error, log);
  return NULL;
}

/**
 * opcl_kernel_get_handle:
 * @self: an #OpclKernel
 *
 * Gives the `cl_kernel`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the handle
 */
cl_kernel
opcl_kernel_get_handle (OpclKernel *self)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self), NULL);

  return self->handle;
}

/**
 * opcl_kernel_get_name:
 * @self: an #OpclKernel
 *
 * Gives the kernel's name.
 *
 * Returns: (transfer none): the name of the kernel function
 */
const char *
opcl_kernel_get_name (OpclKernel *self)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self), NULL);

  return self->name;
}

/**
 * opcl_kernel_get_n_parameters:
 * @self: an #OpclKernel
 *
 * Counts the kernel's parameters.
 *
 * Returns: the number of parameters
 */
guint
opcl_kernel_get_n_parameters (OpclKernel *self)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self), 0);

  return self->n_arguments;
}

/**
 * opcl_kernel_get_parameter:
 * @self: an #OpclKernel
 * @index: from 0
 *
 * Describes one parameter. @index must be less than opcl_kernel_get_n_parameters().
 *
 * Returns: (transfer none): what the driver tells of the parameter, which before OpenCL 1.2 is nothing
 */
const OpclParameter *
opcl_kernel_get_parameter (OpclKernel *self, guint index)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && index < self->n_arguments, NULL);

  return &self->arguments[index].parameter;
}

/**
 * opcl_kernel_get_limits:
 * @self: an #OpclKernel
 * @device: (nullable): a device; %NULL for the one that the program was built for, or the first
 * @limits: (out caller-allocates): the limits; 0 for any but the work-group size that the driver does not tell
 * @error: return location for an error
 *
 * Asks what the kernel needs and allows on a device.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_get_limits (OpclKernel *self, OpclDevice *device, OpclKernelLimits *limits, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && limits != NULL, FALSE);

  *limits = (OpclKernelLimits){ 0 };
  device = opcl_program_choose_device (self->program, device, error);
  if (device == NULL)
    return FALSE;

#define QUERY(id, field)                                                                                               \
  clGetKernelWorkGroupInfo (self->handle, opcl_device_get_handle (device), id, sizeof limits->field, &limits->field,   \
                            NULL)
  QUERY (CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required_size);
  QUERY (CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, preferred_multiple);
  QUERY (CL_KERNEL_LOCAL_MEM_SIZE, local_memory);
  QUERY (CL_KERNEL_PRIVATE_MEM_SIZE, private_memory);
  return opcl_check (QUERY (CL_KERNEL_WORK_GROUP_SIZE, work_group_size), "clGetKernelWorkGroupInfo", error);
#undef QUERY
}

static gboolean
set_argument (OpclKernel *self, guint index, gconstpointer data, gsize size, gpointer held, GError **error)
{
  if (!opcl_context_check_open (self->context, error))
    return FALSE;
  if (index >= self->n_arguments)
    return opcl_fail (error, CL_INVALID_ARG_INDEX, _ ("Kernel \"%s\" has no argument %u: it takes %u, counted from 0."),
                      self->name, index, self->n_arguments);
  if (!opcl_check (clSetKernelArg (self->handle, index, size, data), "clSetKernelArg", error))
    return FALSE;

  Argument *argument = &self->arguments[index];
  if (g_set_object (&argument->held, held))
    argument->is_memory = OPCL_IS_MEM_OBJECT (held);
  argument->is_set = TRUE;
  return TRUE;
}

/**
 * opcl_kernel_set_bytes:
 * @self: an #OpclKernel
 * @index: of the parameter, from 0
 * @data: (array length=size) (element-type guint8): a scalar, vector or struct, which is copied
 * @size: in bytes
 * @error: return location for an error
 *
 * Sets an argument that is passed by value.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_set_bytes (OpclKernel *self, guint index, gconstpointer data, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && data != NULL, FALSE);

  /* The driver would take the bytes for a handle, and follow it. */
  cl_uint space = index < self->n_arguments ? self->arguments[index].parameter.address_space : 0;
  if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
    return opcl_fail (error, CL_INVALID_ARG_VALUE,
                      _ ("Argument %u of kernel \"%s\" takes a memory object, not a value."), index, self->name);

  return set_argument (self, index, data, size, NULL, error);
}

/**
 * opcl_kernel_set_mem_object:
 * @self: an #OpclKernel
 * @index: of the parameter, from 0
 * @object: (type OpclMemObject) (nullable): any kind of memory object; %NULL for a null pointer
 * @error: return location for an error
 *
 * Binds a memory object. The kernel holds it until the argument is set again or the kernel is flushed.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_set_mem_object (OpclKernel *self, guint index, gpointer object, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && (object == NULL || OPCL_IS_MEM_OBJECT (object)), FALSE);

  if (object == NULL)
    return set_argument (self, index, NULL, sizeof (cl_mem), NULL, error);

  const OpclAllocation *allocation = opcl_mem_object_get_allocation (object, error);
  return allocation != NULL && opcl_context_check_same (self->context, allocation->context, error)
         && set_argument (self, index, &allocation->handle, sizeof (cl_mem), object, error);
}

/**
 * opcl_kernel_set_sampler:
 * @self: an #OpclKernel
 * @index: of the parameter, from 0
 * @sampler: a sampler, which the kernel holds as it does memory objects
 * @error: return location for an error
 *
 * Sets a `sampler_t` argument.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_set_sampler (OpclKernel *self, guint index, OpclSampler *sampler, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && OPCL_IS_SAMPLER (sampler), FALSE);

  cl_sampler handle = opcl_sampler_get_handle (sampler);
  return opcl_context_check_same (self->context, opcl_sampler_get_context (sampler), error)
         && set_argument (self, index, &handle, sizeof handle, sampler, error);
}

/**
 * opcl_kernel_set_local:
 * @self: an #OpclKernel
 * @index: of the parameter, from 0
 * @size: bytes for each work-group
 * @error: return location for an error
 *
 * Sets a `local` pointer argument.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_set_local (OpclKernel *self, guint index, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self), FALSE);

  return set_argument (self, index, NULL, size, NULL, error);
}

/**
 * opcl_kernel_flush:
 * @self: an #OpclKernel
 *
 * Drops this kernel's hold on its memory objects and samplers; one that is held elsewhere lives on. Those arguments
 * must be set again before the next launch.
 */
void
opcl_kernel_flush (OpclKernel *self)
{
  g_return_if_fail (OPCL_IS_KERNEL (self));

  for (guint i = 0; i < self->n_arguments; i++)
    if (self->arguments[i].held != NULL)
      {
        g_clear_object (&self->arguments[i].held);
        self->arguments[i].is_set = self->arguments[i].is_memory = FALSE;
      }
}

/* The driver keeps the handle of an object that was flushed or destroyed, and would use it. */
static gboolean
prepare_arguments (OpclKernel *self, OpclDevice *device, GError **error)
{
  for (guint i = 0; i < self->n_arguments; i++)
    {
      const Argument *argument = &self->arguments[i];

      if (!argument->is_set)
        return opcl_fail (error, CL_INVALID_KERNEL_ARGS, _ ("Argument %u of kernel \"%s\" is not set."), i, self->name);
      if (argument->is_memory
          && (opcl_mem_object_get_allocation (OPCL_MEM_OBJECT (argument->held), error) == NULL
              || !opcl_mem_object_move (OPCL_MEM_OBJECT (argument->held), device, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
launch (OpclKernel *self, OpclDevice *device, const OpclRange *range, cl_event *event, GError **error)
{
  if (!opcl_range_check_dimensions (range->dimensions, error))
    return FALSE;

  device = opcl_program_choose_device (self->program, device, error);
  cl_command_queue queue = device != NULL ? opcl_context_get_queue (self->context, device, error) : NULL;
  if (queue == NULL || !prepare_arguments (self, device, error))
    return FALSE;

  cl_int status = clEnqueueNDRangeKernel (queue, self->handle, range->dimensions, range->offset, range->global,
                                          range->local[0] != 0 ? range->local : NULL, 0, NULL, event);
  return opcl_check (status, "clEnqueueNDRangeKernel", error);
}

/**
 * opcl_kernel_enqueue:
 * @self: an #OpclKernel
 * @device: (nullable): where to run; %NULL for the one that the program was built for, or the first
 * @range: the work-items
 * @event: (out) (optional) (transfer full): to wait for the launch and to time it
 * @error: return location for an error
 *
 * Queues a launch and returns. The driver may hold it back until something waits: an event, a transfer or
 * opcl_device_finish().
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_enqueue (OpclKernel *self, OpclDevice *device, const OpclRange *range, OpclEvent **event, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && range != NULL, FALSE);

  cl_event handle = NULL;
  if (!launch (self, device, range, event != NULL ? &handle : NULL, error))
    return FALSE;

  if (event != NULL)
    *event = opcl_event_new_take (handle);
  return TRUE;
}

/**
 * opcl_kernel_run:
 * @self: an #OpclKernel
 * @device: (nullable): as for opcl_kernel_enqueue()
 * @range: the work-items
 * @error: return location for an error
 *
 * Launches the kernel and waits for it.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_kernel_run (OpclKernel *self, OpclDevice *device, const OpclRange *range, GError **error)
{
  g_return_val_if_fail (OPCL_IS_KERNEL (self) && range != NULL, FALSE);

  cl_event event;
  if (!launch (self, device, range, &event, error))
    return FALSE;

  gboolean succeeded = opcl_event_wait_for_handle (event, error);
  clReleaseEvent (event);
  return succeeded;
}

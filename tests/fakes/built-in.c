/* The fake driver's built-in kernel, and the buffers that it needs. Every command is done by the time it is queued.
 *
 *   kernel void fake.add (global int *a, global int *b, global int *sum) */

#include "fake-driver.h"

#include <stdlib.h>
#include <unistd.h>

#define N_PARAMETERS 3
#define WAIT_LIST cl_uint n_events, const cl_event *events, cl_event *event

struct _cl_mem
{
  const cl_icd_dispatch *dispatch;
  int references;
  cl_mem parent;
  char *data;
  size_t size;
};

struct _cl_kernel
{
  const cl_icd_dispatch *dispatch;
  cl_mem arguments[N_PARAMETERS];
};

/* The events of launches, which all succeed unless the driver plays otherwise. */
static const cl_icd_dispatch *first_launch = &dispatch, *later_launch = &dispatch;

/* Stands for the program and for every other event. */
static const cl_icd_dispatch *stateless = &dispatch;

static void *
answer (void *object, cl_int failure, cl_int *status)
{
  if (status)
    *status = object ? CL_SUCCESS : failure;
  return object;
}

static cl_int
complete (cl_event *event)
{
  if (event)
    *event = (cl_event) &stateless;
  return CL_SUCCESS;
}

static cl_mem
new_memory (cl_mem parent, char *data, size_t size, cl_int *status)
{
  cl_mem self = malloc (sizeof *self);
  *self = (struct _cl_mem){ &dispatch, 1, parent, data, size };
  return answer (self, CL_OUT_OF_HOST_MEMORY, status);
}

static cl_mem
create_buffer (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
  char *data = calloc (1, size);
  if (host)
    memcpy (data, host, size);
  return new_memory (NULL, data, size, status);
}

static cl_mem
create_sub_buffer (cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *info, cl_int *status)
{
  const cl_buffer_region *region = info;
  parent->references++;
  return new_memory (parent, parent->data + region->origin, region->size, status);
}

static cl_int
release_memory (cl_mem self)
{
  while (self && --self->references == 0)
    {
      cl_mem parent = self->parent;
      if (!parent)
        free (self->data);
      free (self);
      self = parent;
    }
  return CL_SUCCESS;
}

static cl_int
get_memory_info (cl_mem self, cl_mem_info name, QUERY)
{
  return name == CL_MEM_SIZE ? GIVE (size_t, self->size) : CL_INVALID_VALUE;
}

static cl_int
read_buffer (cl_command_queue queue, cl_mem self, cl_bool blocking, size_t offset, size_t size, void *host, WAIT_LIST)
{
  memcpy (host, self->data + offset, size);
  return complete (event);
}

static cl_int
write_buffer (cl_command_queue queue, cl_mem self, cl_bool blocking, size_t offset, size_t size, const void *host,
              WAIT_LIST)
{
  memcpy (self->data + offset, host, size);
  return complete (event);
}

static cl_int
fill_buffer (cl_command_queue queue, cl_mem self, const void *pattern, size_t pattern_size, size_t offset, size_t size,
             WAIT_LIST)
{
  for (size_t at = offset; at < offset + size; at += pattern_size)
    memcpy (self->data + at, pattern, pattern_size);
  return complete (event);
}

static cl_int
copy_buffer (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
             WAIT_LIST)
{
  memmove (to->data + to_offset, from->data + from_offset, size);
  return complete (event);
}

static void *
map_buffer (cl_command_queue queue, cl_mem self, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
            WAIT_LIST, cl_int *status)
{
  complete (event);
  return answer (self->data + offset, CL_MAP_FAILURE, status);
}

static cl_int
unmap_buffer (cl_command_queue queue, cl_mem self, void *mapped, WAIT_LIST)
{
  return complete (event);
}

static cl_program
create_program (cl_context context, cl_uint count, const cl_device_id *devices, const char *names, cl_int *status)
{
  return answer (strcmp (names, BUILT_IN_KERNEL) == 0 ? &stateless : NULL, CL_INVALID_VALUE, status);
}

static cl_kernel
create_kernel (cl_program program, const char *name, cl_int *status)
{
  cl_kernel self = strcmp (name, BUILT_IN_KERNEL) == 0 ? malloc (sizeof *self) : NULL;
  if (self)
    *self = (struct _cl_kernel){ &dispatch };
  return answer (self, CL_INVALID_KERNEL_NAME, status);
}

static cl_int
create_kernels (cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
  if (kernels)
    *kernels = create_kernel (program, BUILT_IN_KERNEL, NULL);
  if (count)
    *count = 1;
  return CL_SUCCESS;
}

static cl_int
release_kernel (cl_kernel self)
{
  free (self);
  return CL_SUCCESS;
}

static cl_int
get_kernel_info (cl_kernel self, cl_kernel_info name, QUERY)
{
  if (name == CL_KERNEL_FUNCTION_NAME)
    return GIVE_TEXT (BUILT_IN_KERNEL);
  return name == CL_KERNEL_NUM_ARGS ? GIVE (cl_uint, N_PARAMETERS) : CL_INVALID_VALUE;
}

static cl_int
get_parameter_info (cl_kernel self, cl_uint index, cl_kernel_arg_info name, QUERY)
{
  static const char *const names[N_PARAMETERS] = { "a", "b", "sum" };

  switch (name)
    {
    case CL_KERNEL_ARG_NAME:
      return GIVE_TEXT (names[index]);
    case CL_KERNEL_ARG_TYPE_NAME:
      return GIVE_TEXT ("int*");
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return GIVE (cl_uint, CL_KERNEL_ARG_ADDRESS_GLOBAL);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return GIVE (cl_uint, CL_KERNEL_ARG_ACCESS_NONE);
    default:
      return CL_INVALID_VALUE;
    }
}

static cl_int
get_work_group_info (cl_kernel self, cl_device_id device, cl_kernel_work_group_info name, QUERY)
{
  return name == CL_KERNEL_WORK_GROUP_SIZE ? GIVE (size_t, 256) : CL_INVALID_VALUE;
}

static cl_int
set_argument (cl_kernel self, cl_uint index, size_t size, const void *value)
{
  if (size != sizeof (cl_mem) || !value)
    return CL_INVALID_ARG_VALUE;
  self->arguments[index] = *(const cl_mem *) value;
  return CL_SUCCESS;
}

static cl_int
launch (cl_command_queue queue, cl_kernel self, cl_uint dimensions, const size_t *offset, const size_t *global,
        const size_t *local, WAIT_LIST)
{
  int *values[N_PARAMETERS];

  for (int i = 0; i < N_PARAMETERS; i++)
    {
      if (self->arguments[i]->size / sizeof (int) < global[0])
        return CL_INVALID_GLOBAL_WORK_SIZE;
      values[i] = (int *) self->arguments[i]->data;
    }
  for (size_t i = 0; i < global[0]; i++)
    values[2][i] = values[0][i] + values[1][i];

  static bool has_launched;
  if (event)
    *event = (cl_event) (has_launched ? &later_launch : &first_launch);
  has_launched = true;
  return CL_SUCCESS;
}

static cl_int
wait_for_events (cl_uint count, const cl_event *events)
{
  bool is_first = events[0] == (cl_event) &first_launch;
  if (plays ("drops") && is_first)
    return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (!plays ("abandons") || events[0] == (cl_event) &stateless)
    return CL_SUCCESS;
  if (plays ("watchdog"))
    sleep (2);
  return plays ("illegal") ? -9999 : CL_OUT_OF_RESOURCES;
}

static cl_int
get_event_info (cl_event event, cl_event_info name, QUERY)
{
  return GIVE (cl_int, plays ("drops") && event == (cl_event) &first_launch ? CL_INVALID_OPERATION : CL_COMPLETE);
}

static cl_int
get_profiling_info (cl_event event, cl_profiling_info name, QUERY)
{
  return GIVE (cl_ulong, name == CL_PROFILING_COMMAND_END ? 2000 : 1000);
}

void
add_built_in_kernel (void)
{
  dispatch.clCreateBuffer = create_buffer;
  dispatch.clCreateSubBuffer = create_sub_buffer;
  dispatch.clReleaseMemObject = release_memory;
  dispatch.clGetMemObjectInfo = get_memory_info;
  dispatch.clEnqueueReadBuffer = read_buffer;
  dispatch.clEnqueueWriteBuffer = write_buffer;
  dispatch.clEnqueueFillBuffer = fill_buffer;
  dispatch.clEnqueueCopyBuffer = copy_buffer;
  dispatch.clEnqueueMapBuffer = map_buffer;
  dispatch.clEnqueueUnmapMemObject = unmap_buffer;
  dispatch.clCreateProgramWithBuiltInKernels = create_program;
  dispatch.clCreateKernel = create_kernel;
  dispatch.clCreateKernelsInProgram = create_kernels;
  dispatch.clReleaseKernel = release_kernel;
  dispatch.clGetKernelInfo = get_kernel_info;
  dispatch.clGetKernelArgInfo = get_parameter_info;
  dispatch.clGetKernelWorkGroupInfo = get_work_group_info;
  dispatch.clSetKernelArg = set_argument;
  dispatch.clEnqueueNDRangeKernel = launch;
  dispatch.clWaitForEvents = wait_for_events;
  dispatch.clGetEventInfo = get_event_info;
  dispatch.clGetEventProfilingInfo = get_profiling_info;
  dispatch.clReleaseEvent = (void *) dispatch.clFinish;
}

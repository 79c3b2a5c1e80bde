/* Linked into a test, these stand in for the loader's functions and make the real driver one of OpenCL 1.1. */

#include "opcl/opcl.h"

#include <dlfcn.h>

static cl_int
give_version (size_t size, void *value, size_t *size_out)
{
  static const char version[] = "OpenCL 1.1 old";

  if (value != NULL)
    g_strlcpy (value, version, size);
  if (size_out != NULL)
    *size_out = sizeof version;
  return CL_SUCCESS;
}

cl_int
clGetPlatformInfo (cl_platform_id platform, cl_platform_info id, size_t size, void *value, size_t *size_out)
{
  typeof (clGetPlatformInfo) *real = dlsym (RTLD_NEXT, "clGetPlatformInfo");

  return id == CL_PLATFORM_VERSION ? give_version (size, value, size_out) : real (platform, id, size, value, size_out);
}

cl_int
clGetDeviceInfo (cl_device_id device, cl_device_info id, size_t size, void *value, size_t *size_out)
{
  typeof (clGetDeviceInfo) *real = dlsym (RTLD_NEXT, "clGetDeviceInfo");

  return id == CL_DEVICE_VERSION ? give_version (size, value, size_out) : real (device, id, size, value, size_out);
}

/* A real 1.1 driver has no entry for the calls below, so the loader would jump to nowhere. */

cl_int
clEnqueueFillBuffer (cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
                     size_t size, cl_uint n_waits, const cl_event *waits, cl_event *event)
{
  g_assert_not_reached ();
}

cl_int
clGetKernelArgInfo (cl_kernel kernel, cl_uint index, cl_kernel_arg_info id, size_t size, void *value, size_t *size_out)
{
  g_assert_not_reached ();
}

cl_mem
clCreateImage (cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *shape,
               void *memory, cl_int *status)
{
  g_assert_not_reached ();
}

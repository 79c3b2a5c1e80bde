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
clGetPlatformInfo (cl_platform_id platform, cl_platform_info param_name, size_t param_value_size, void *param_value,
                   size_t *param_value_size_ret)
{
  typeof (clGetPlatformInfo) *real = dlsym (RTLD_NEXT, "clGetPlatformInfo");

  return param_name == CL_PLATFORM_VERSION
             ? give_version (param_value_size, param_value, param_value_size_ret)
             : real (platform, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int
clGetDeviceInfo (cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                 size_t *param_value_size_ret)
{
  typeof (clGetDeviceInfo) *real = dlsym (RTLD_NEXT, "clGetDeviceInfo");

  return param_name == CL_DEVICE_VERSION
             ? give_version (param_value_size, param_value, param_value_size_ret)
             : real (device, param_name, param_value_size, param_value, param_value_size_ret);
}

/* A real 1.1 driver has no entry for the calls below, so the loader would jump to nowhere. */

cl_int
clEnqueueFillBuffer (cl_command_queue command_queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                     size_t offset, size_t size, cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                     cl_event *event)
{
  g_assert_not_reached ();
}

cl_int
clGetKernelArgInfo (cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name, size_t param_value_size,
                    void *param_value, size_t *param_value_size_ret)
{
  g_assert_not_reached ();
}

cl_mem
clCreateImage (cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
               const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret)
{
  g_assert_not_reached ();
}

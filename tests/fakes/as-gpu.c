/* For LD_PRELOAD: every device says that it is a GPU, so that the worker treats its memory as a GPU's. */

#include <CL/cl.h>
#include <dlfcn.h>

cl_int
clGetDeviceInfo (cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out) // NOLINT
{
  __typeof__ (clGetDeviceInfo) *real = dlsym (RTLD_NEXT, "clGetDeviceInfo");
  cl_int status = real (device, name, size, value, size_out);
  if (status == CL_SUCCESS && name == CL_DEVICE_TYPE && value)
    *(cl_device_type *) value = CL_DEVICE_TYPE_GPU;
  return status;
}

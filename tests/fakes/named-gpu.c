/* Makes the fake driver's device a GPU with the name in FAKE_GPU_NAME. A Mali has cl_arm_printf, and each launch prints
 * a line as Arm's driver does: to the context's callback, or else nowhere. Any other GPU refuses that property. */

#include "fake-driver.h"

#include <CL/cl_ext.h>
#include <stdbool.h>
#include <stdlib.h>

#define LINE "printed by the kernel\n"

static cl_icd_dispatch plain;
static void (*print) (const char *text, size_t length, size_t complete, void *data);

static const char *
get_name (void)
{
  return getenv ("FAKE_GPU_NAME") ?: "Fake GPU";
}

static bool
is_mali (void)
{
  return strstr (get_name (), "Mali") != NULL;
}

static cl_int
get_device_info (cl_device_id device, cl_device_info name, QUERY)
{
  switch (name)
    {
    case CL_DEVICE_NAME:
      return GIVE_TEXT (get_name ());
    case CL_DEVICE_TYPE:
      return GIVE (cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_EXTENSIONS:
      return GIVE_TEXT (is_mali () ? "cl_arm_printf" : "");
    default:
      return plain.clGetDeviceInfo (device, name, size, value, size_out);
    }
}

static cl_int
launch (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
        const size_t *local, cl_uint n_events, const cl_event *events, cl_event *event)
{
  /* The text does not end with a zero. */
  print (LINE "past the end", strlen (LINE), 1, NULL);
  return plain.clEnqueueNDRangeKernel (queue, kernel, dimensions, offset, global, local, n_events, events, event);
}

static cl_context
create_context (const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                void (*notify) (const char *, const void *, size_t, void *), void *data, cl_int *status)
{
  for (const cl_context_properties *property = properties; property && *property; property += 2)
    if (*property == CL_PRINTF_CALLBACK_ARM && !is_mali ())
      {
        *status = CL_INVALID_PROPERTY;
        return NULL;
      }
    else if (*property == CL_PRINTF_CALLBACK_ARM && print == NULL)
      {
        memcpy (&print, &property[1], sizeof print);
        plain.clEnqueueNDRangeKernel = dispatch.clEnqueueNDRangeKernel;
        dispatch.clEnqueueNDRangeKernel = launch;
      }
  return plain.clCreateContext (properties, count, devices, notify, data, status);
}

__attribute__ ((constructor)) static void
become_gpu (void)
{
  plain = dispatch;
  dispatch.clGetDeviceInfo = get_device_info;
  dispatch.clCreateContext = create_context;
}

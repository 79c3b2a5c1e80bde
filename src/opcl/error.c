#include "opcl/private.h"

#include <CL/cl_ext.h>

#define STATUS(status)                                                                                                 \
  {                                                                                                                    \
    status, #status                                                                                                    \
  }

static const struct
{
  cl_int status;
  const char *name;
} statuses[] = {
  STATUS (CL_SUCCESS),
  STATUS (CL_DEVICE_NOT_FOUND),
  STATUS (CL_DEVICE_NOT_AVAILABLE),
  STATUS (CL_COMPILER_NOT_AVAILABLE),
  STATUS (CL_MEM_OBJECT_ALLOCATION_FAILURE),
  STATUS (CL_OUT_OF_RESOURCES),
  STATUS (CL_OUT_OF_HOST_MEMORY),
  STATUS (CL_PROFILING_INFO_NOT_AVAILABLE),
  STATUS (CL_MEM_COPY_OVERLAP),
  STATUS (CL_IMAGE_FORMAT_MISMATCH),
  STATUS (CL_IMAGE_FORMAT_NOT_SUPPORTED),
  STATUS (CL_BUILD_PROGRAM_FAILURE),
  STATUS (CL_MAP_FAILURE),
  STATUS (CL_MISALIGNED_SUB_BUFFER_OFFSET),
  STATUS (CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
  STATUS (CL_COMPILE_PROGRAM_FAILURE),
  STATUS (CL_LINKER_NOT_AVAILABLE),
  STATUS (CL_LINK_PROGRAM_FAILURE),
  STATUS (CL_DEVICE_PARTITION_FAILED),
  STATUS (CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
  STATUS (CL_INVALID_VALUE),
  STATUS (CL_INVALID_DEVICE_TYPE),
  STATUS (CL_INVALID_PLATFORM),
  STATUS (CL_INVALID_DEVICE),
  STATUS (CL_INVALID_CONTEXT),
  STATUS (CL_INVALID_QUEUE_PROPERTIES),
  STATUS (CL_INVALID_COMMAND_QUEUE),
  STATUS (CL_INVALID_HOST_PTR),
  STATUS (CL_INVALID_MEM_OBJECT),
  STATUS (CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
  STATUS (CL_INVALID_IMAGE_SIZE),
  STATUS (CL_INVALID_SAMPLER),
  STATUS (CL_INVALID_BINARY),
  STATUS (CL_INVALID_BUILD_OPTIONS),
  STATUS (CL_INVALID_PROGRAM),
  STATUS (CL_INVALID_PROGRAM_EXECUTABLE),
  STATUS (CL_INVALID_KERNEL_NAME),
  STATUS (CL_INVALID_KERNEL_DEFINITION),
  STATUS (CL_INVALID_KERNEL),
  STATUS (CL_INVALID_ARG_INDEX),
  STATUS (CL_INVALID_ARG_VALUE),
  STATUS (CL_INVALID_ARG_SIZE),
  STATUS (CL_INVALID_KERNEL_ARGS),
  STATUS (CL_INVALID_WORK_DIMENSION),
  STATUS (CL_INVALID_WORK_GROUP_SIZE),
  STATUS (CL_INVALID_WORK_ITEM_SIZE),
  STATUS (CL_INVALID_GLOBAL_OFFSET),
  STATUS (CL_INVALID_EVENT_WAIT_LIST),
  STATUS (CL_INVALID_EVENT),
  STATUS (CL_INVALID_OPERATION),
  STATUS (CL_INVALID_GL_OBJECT),
  STATUS (CL_INVALID_BUFFER_SIZE),
  STATUS (CL_INVALID_MIP_LEVEL),
  STATUS (CL_INVALID_GLOBAL_WORK_SIZE),
  STATUS (CL_INVALID_PROPERTY),
  STATUS (CL_INVALID_IMAGE_DESCRIPTOR),
  STATUS (CL_INVALID_COMPILER_OPTIONS),
  STATUS (CL_INVALID_LINKER_OPTIONS),
  STATUS (CL_INVALID_DEVICE_PARTITION_COUNT),
  STATUS (CL_INVALID_PIPE_SIZE),
  STATUS (CL_INVALID_DEVICE_QUEUE),
  STATUS (CL_INVALID_SPEC_ID),
  STATUS (CL_MAX_SIZE_RESTRICTION_EXCEEDED),
  STATUS (CL_PLATFORM_NOT_FOUND_KHR),
};

G_DEFINE_QUARK (opcl_error_quark, opcl_error)

/**
 * opcl_status_get_name:
 * @status: what an OpenCL call returned, or the code of an %OPCL_ERROR
 *
 * Returns: (transfer none): a name such as "CL_INVALID_VALUE", or the number as text for a vendor's own status
 */
const char *
opcl_status_get_name (cl_int status)
{
  for (gsize i = 0; i < G_N_ELEMENTS (statuses); i++)
    if (statuses[i].status == status)
      return statuses[i].name;

  g_autofree char *number = g_strdup_printf ("%d", status);
  return g_intern_string (number);
}

/**
 * opcl_check:
 * @status: what an OpenCL call returned
 * @call: the name of that call
 * @error: set to an %OPCL_ERROR that names both, unless the call succeeded
 *
 * Returns: whether @status is `CL_SUCCESS`
 */
gboolean
opcl_check (cl_int status, const char *call, GError **error)
{
  return status == CL_SUCCESS
         || opcl_fail (error, status, _ ("%s failed with status %s."), call, opcl_status_get_name (status));
}

gboolean
opcl_fail (GError **error, cl_int status, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (OPCL_ERROR, status, format, arguments));
  va_end (arguments);
  return FALSE;
}

#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OPCL_ERROR:
 *
 * The domain of every error from libopcl. The code is an OpenCL status: the driver's own or, where libopcl refuses a
 * call, the one that fits (`CL_INVALID_VALUE` out of range, `CL_INVALID_CONTEXT` after closing, `CL_INVALID_MEM_OBJECT`
 * after destroying).
 */
#define OPCL_ERROR (opcl_error_quark ())

/**
 * OpclError:
 * @OPCL_ERROR_DEVICE_NOT_FOUND: there is no device
 * @OPCL_ERROR_BUILD_PROGRAM_FAILURE: the source does not build
 * @OPCL_ERROR_COMPILE_PROGRAM_FAILURE: the source does not compile
 * @OPCL_ERROR_LINK_PROGRAM_FAILURE: the objects do not link
 * @OPCL_ERROR_INVALID_VALUE: an offset, count or size is out of range
 * @OPCL_ERROR_INVALID_CONTEXT: the context is closed, or the objects are of two contexts
 * @OPCL_ERROR_INVALID_MEM_OBJECT: the memory object was destroyed
 * @OPCL_ERROR_INVALID_BINARY: the binary is damaged, or is for another device or driver
 * @OPCL_ERROR_INVALID_KERNEL_ARGS: an argument is unset or flushed
 * @OPCL_ERROR_INVALID_OPERATION: the device or the program does not allow this
 *
 * Common codes, for languages without OpenCL's headers. Each equals the `CL_` status of its name, and an error may
 * have any other status too: see opcl_status_get_name().
 */
typedef enum
{
  OPCL_ERROR_DEVICE_NOT_FOUND = CL_DEVICE_NOT_FOUND,
  OPCL_ERROR_BUILD_PROGRAM_FAILURE = CL_BUILD_PROGRAM_FAILURE,
  OPCL_ERROR_COMPILE_PROGRAM_FAILURE = CL_COMPILE_PROGRAM_FAILURE,
  OPCL_ERROR_LINK_PROGRAM_FAILURE = CL_LINK_PROGRAM_FAILURE,
  OPCL_ERROR_INVALID_VALUE = CL_INVALID_VALUE,
  OPCL_ERROR_INVALID_CONTEXT = CL_INVALID_CONTEXT,
  OPCL_ERROR_INVALID_MEM_OBJECT = CL_INVALID_MEM_OBJECT,
  OPCL_ERROR_INVALID_BINARY = CL_INVALID_BINARY,
  OPCL_ERROR_INVALID_KERNEL_ARGS = CL_INVALID_KERNEL_ARGS,
  OPCL_ERROR_INVALID_OPERATION = CL_INVALID_OPERATION,
} OpclError;

GQuark opcl_error_quark (void);
const char *opcl_status_get_name (cl_int status);
gboolean opcl_check (cl_int status, const char *call, GError **error);

G_END_DECLS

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

GQuark opcl_error_quark (void);
const char *opcl_status_get_name (cl_int status);
gboolean opcl_check (cl_int status, const char *call, GError **error);

G_END_DECLS

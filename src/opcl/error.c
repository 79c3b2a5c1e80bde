#include "opcl/private.h"

#include "opcl/attributes/statuses.h"

/**
 * opcl_error_quark:
 *
 * Gives `OPCL_ERROR`, the domain of every error from libopcl. The code of such an error is an OpenCL status.
 *
 * Returns: the domain
 */
G_DEFINE_QUARK (opcl_error_quark, opcl_error)

/**
 * opcl_status_get_name:
 * @status: (type gint32): what an OpenCL call returned, or the code of an %OPCL_ERROR
 *
 * Names an OpenCL status.
 *
 * Returns: (transfer none): a name such as "CL_INVALID_VALUE", or the number as text for a vendor's own status
 */
const char *
opcl_status_get_name (cl_int status)
{
  const StatusRow *row = statuses_find (status);
  if (row)
    return row->name;

  g_autofree char *number = g_strdup_printf ("%d", status);
  return g_intern_string (number);
}

/**
 * opcl_check:
 * @status: (type gint32): what an OpenCL call returned
 * @call: the name of that call
 * @error: set to an %OPCL_ERROR that names both and explains the status, unless the call succeeded
 *
 * Turns the status of a raw OpenCL call into the error that libopcl would give.
 *
 * Returns: whether @status is `CL_SUCCESS`
 */
gboolean
opcl_check (cl_int status, const char *call, GError **error)
{
  if (status == CL_SUCCESS)
    return TRUE;

  g_autofree char *explanation = statuses_explain (status);
  return opcl_fail (error, status, _ ("%s failed with status %s. %s"), call, opcl_status_get_name (status),
                    explanation);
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

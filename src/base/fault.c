#include "base/fault.h"

GQuark
fault_quark (void)
{
  return g_quark_from_static_string ("opcl-fault");
}

gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FAULT, FAULT_REQUEST, format, arguments));
  va_end (arguments);
  return FALSE;
}

int
fault_exit_status (const GError *error)
{
  if (error == NULL)
    return 0;
  if (error->domain != FAULT || error->code == FAULT_REQUEST || error->code == FAULT_TOO_LARGE
      || error->code == FAULT_UNCONFINED)
    return 2;
  return error->code == FAULT_KERNEL ? 1 : error->code == FAULT_INCOMPLETE ? 4 : 3;
}

/* Kernels that are part of a device. */

#include "opcl/program-private.h"

static GStrv
split_names (const char *list)
{
  g_auto (GStrv) words = g_strsplit_set (list, "; ", -1);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_strv_builder_add (names, *word);
  return g_strv_builder_end (names);
}

/* The names as the driver wants them, if the device has them all. */
static char *
choose_names (OpclDevice *device, const char *names, GError **error)
{
  g_autofree char *list = opcl_device_dup_text (device, CL_DEVICE_BUILT_IN_KERNELS);
  g_auto (GStrv) offered = split_names (list);
  if (offered[0] == NULL || opcl_device_get_version (device) < 120)
    {
      opcl_fail (error, CL_INVALID_OPERATION, _ ("The device \"%s\" has no built-in kernels. Choose another device."),
                 opcl_device_get_name (device));
      return NULL;
    }

  g_auto (GStrv) wanted = split_names (names != NULL ? names : "");
  for (char **name = wanted; *name != NULL; name++)
    if (!g_strv_contains ((const char *const *) offered, *name))
      {
        g_autofree char *choices = g_strjoinv (", ", offered);
        opcl_fail (error, CL_INVALID_KERNEL_NAME, _ ("The device \"%s\" has no built-in kernel \"%s\". It has: %s."),
                   opcl_device_get_name (device), *name, choices);
        return NULL;
      }
  return g_strjoinv (";", wanted[0] != NULL ? wanted : offered);
}

/**
 * opcl_program_new_from_built_in_kernels:
 * @context: an open context
 * @device: (nullable): the device that has them; %NULL for the first
 * @names: (nullable): from `CL_DEVICE_BUILT_IN_KERNELS`, separated by semicolons; %NULL or "" for all
 * @error: return location for an error
 *
 * Makes a program of kernels that are part of a device.
 *
 * Returns: (transfer full): a new program, ready to run
 */
OpclProgram *
opcl_program_new_from_built_in_kernels (OpclContext *context, OpclDevice *device, const char *names, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context), NULL);

  device = opcl_context_choose_device (context, device, error);
  g_autofree char *chosen = device != NULL ? choose_names (device, names, error) : NULL;
  if (chosen == NULL)
    return NULL;

  cl_device_id id = opcl_device_get_handle (device);
  cl_int status;
  cl_program handle = clCreateProgramWithBuiltInKernels (opcl_context_get_handle (context), 1, &id, chosen, &status);
  g_autoptr (OpclProgram) self =
      opcl_program_wrap (context, handle, status, "clCreateProgramWithBuiltInKernels", error);
  if (self == NULL)
    return NULL;

  /* OpenCL forbids building such a program, but PoCL needs it. */
  if (opcl_platform_is_pocl (opcl_context_get_platform (context))
      && clBuildProgram (handle, 1, &id, "", NULL, NULL) != CL_SUCCESS)
    {
      opcl_fail (error, CL_INVALID_OPERATION,
                 _ ("The device \"%s\" lists built-in kernels, but its driver fails to build them. Choose another "
                    "device."),
                 opcl_device_get_name (device));
      return NULL;
    }

  self->device = device;
  self->is_finished = TRUE;
  return g_steal_pointer (&self);
}

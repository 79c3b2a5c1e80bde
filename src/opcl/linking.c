/* Sources that are compiled apart, and then linked. */

#include "opcl/program-private.h"

static gboolean
check_can_link (OpclContext *context, GError **error)
{
  OpclPlatform *platform = opcl_context_get_platform (context);

  return opcl_platform_get_version (platform) >= 120
         || opcl_fail (error, CL_INVALID_OPERATION,
                       _ ("Compiling apart and linking need OpenCL 1.2, and the platform \"%s\" is older. Include the "
                          "sources in one file and build that."),
                       opcl_platform_get_name (platform));
}

/**
 * opcl_program_compile: (skip)
 * @self: a program from source or SPIR-V
 * @device: (nullable): the device to compile for; %NULL for all of the context's
 * @options: (nullable): for the compiler; `-cl-kernel-arg-info` is added
 * @headers: (nullable) (array zero-terminated=1): headers that `#include` finds by name
 * @error: return location for an error
 *
 * Compiles the program to an object for opcl_program_link(). The log is kept as it is by opcl_program_build().
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_program_compile (OpclProgram *self, OpclDevice *device, const char *options, const OpclHeader *headers,
                      GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), FALSE);

  if (!opcl_program_check_needs_building (self, error) || !check_can_link (self->context, error))
    return FALSE;

  cl_uint count = 0;
  while (headers != NULL && headers[count].name != NULL)
    count++;

  /* With no headers both arrays are NULL, as OpenCL demands. */
  g_autofree cl_program *handles = g_new (cl_program, count);
  g_autofree const char **names = g_new (const char *, count);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < count; i++)
    {
      OpclProgram *header = opcl_program_new_from_source (self->context, headers[i].source, -1, error);
      if (header == NULL)
        return FALSE;
      g_ptr_array_add (held, header);
      handles[i] = header->handle;
      names[i] = headers[i].name;
    }
  return opcl_program_translate (self, device, options, &(OpclHeaderPrograms){ count, handles, names }, error);
}

static gboolean
check_input (OpclProgram *input, guint index, OpclContext *context, OpclDevice *device, GError **error)
{
  if (!opcl_context_check_same (context, input->context, error))
    return FALSE;
  if (input->kind == OPCL_PROGRAM_EXECUTABLE || opcl_program_get_status (input, device) != CL_BUILD_SUCCESS)
    return opcl_fail (error, CL_INVALID_OPERATION,
                      _ ("Input %u of the link, counted from 0, is not an object or a library for this device. Compile "
                         "it first, rather than build it."),
                      index);
  return TRUE;
}

static char *
complete_options (OpclContext *context, OpclProgramKind kind, const char *options)
{
  /* PoCL drops the argument info unless the link asks for it too. It is no link option, so others may refuse it. */
  return g_strstrip (g_strconcat (
      kind == OPCL_PROGRAM_LIBRARY ? "-create-library " : "",
      opcl_platform_is_pocl (opcl_context_get_platform (context)) ? "-cl-kernel-arg-info " : "", options, NULL));
}

static void
explain_failure (cl_int status, const char *log, GError **error)
{
  /* Some drivers answer a link as they would a build. */
  if (status != CL_LINK_PROGRAM_FAILURE && status != CL_BUILD_PROGRAM_FAILURE)
    opcl_check (status, "clLinkProgram", error);
  else if (*log != '\0')
    opcl_check (CL_LINK_PROGRAM_FAILURE, "clLinkProgram", error);
  else
    opcl_fail (error, CL_LINK_PROGRAM_FAILURE,
               _ ("The link failed, and the driver does not say why. Check that each function that is called is "
                  "defined in exactly one of the sources and libraries."));
}

/**
 * opcl_program_link:
 * @inputs: (array length=n_inputs): objects and libraries of one context
 * @n_inputs: at least 1
 * @device: (nullable): the device to link for; %NULL for the one that the inputs were made for, or else all
 * @kind: %OPCL_PROGRAM_EXECUTABLE or %OPCL_PROGRAM_LIBRARY
 * @options: (nullable): for the linker
 * @log: (out) (optional) (transfer full): what the linker said, also when it fails; "" if nothing
 * @error: return location for an error
 *
 * Links what opcl_program_compile() and earlier links made.
 *
 * Returns: (transfer full): a new program, ready to run or to link again
 */
OpclProgram *
opcl_program_link (OpclProgram *const *inputs, guint n_inputs, OpclDevice *device, OpclProgramKind kind,
                   const char *options, char **log, GError **error)
{
  g_return_val_if_fail (inputs != NULL && n_inputs > 0 && kind != OPCL_PROGRAM_OBJECT, NULL);

  if (log != NULL)
    *log = g_strdup ("");

  OpclContext *context = inputs[0]->context;
  for (guint i = 0; i < n_inputs && device == NULL; i++)
    device = inputs[i]->device;
  if (opcl_context_choose_device (context, device, error) == NULL || !check_can_link (context, error))
    return NULL;

  g_autofree cl_program *handles = g_new (cl_program, n_inputs);
  for (guint i = 0; i < n_inputs; i++)
    {
      if (!check_input (inputs[i], i, context, device, error))
        return NULL;
      handles[i] = inputs[i]->handle;
    }

  g_autofree char *all_options = complete_options (context, kind, options);
  cl_device_id id = device != NULL ? opcl_device_get_handle (device) : NULL;
  cl_int status;
  cl_program handle = clLinkProgram (opcl_context_get_handle (context), id != NULL ? 1 : 0, id != NULL ? &id : NULL,
                                     all_options, n_inputs, handles, NULL, NULL, &status);
  if (handle == NULL)
    {
      explain_failure (status != CL_SUCCESS ? status : CL_LINK_PROGRAM_FAILURE, "", error);
      return NULL;
    }

  /* A failed link may still give a program, for the sake of its log. */
  g_autoptr (OpclProgram) self = opcl_program_wrap (context, handle, CL_SUCCESS, "clLinkProgram", NULL);
  self->device = device;
  self->kind = kind;
  opcl_program_set_options (self, options);
  if (status == CL_SUCCESS && opcl_program_get_status (self, NULL) == CL_BUILD_ERROR)
    status = CL_LINK_PROGRAM_FAILURE;

  g_autofree char *messages = g_strchomp (opcl_program_dup_log (self, NULL));
  if (log != NULL)
    {
      g_free (*log);
      *log = g_strdup (messages);
    }
  if (status != CL_SUCCESS)
    {
      explain_failure (status, messages, error);
      return NULL;
    }

  self->is_finished = TRUE;
  return g_steal_pointer (&self);
}

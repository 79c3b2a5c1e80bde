#include "opcl/private.h"

#include <string.h>

struct _OpclProgram
{
  GObject parent_instance;
  OpclContext *context;
  cl_program handle;
  OpclDevice *device; /* of the last build; NULL for all */
  char *options;
};

G_DEFINE_FINAL_TYPE (OpclProgram, opcl_program, G_TYPE_OBJECT)

static void
opcl_program_finalize (GObject *object)
{
  OpclProgram *self = OPCL_PROGRAM (object);

  clReleaseProgram (self->handle);
  g_object_unref (self->context);
  g_free (self->options);
  G_OBJECT_CLASS (opcl_program_parent_class)->finalize (object);
}

static void
opcl_program_class_init (OpclProgramClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_program_finalize;
}

static void
opcl_program_init (OpclProgram *self)
{
}

/* Wraps the outcome of any call that makes a program. */
static OpclProgram *
wrap (OpclContext *context, cl_program handle, cl_int status, const char *call, GError **error)
{
  if (!opcl_check (status, call, error))
    return NULL;

  OpclProgram *self = g_object_new (OPCL_TYPE_PROGRAM, NULL);
  self->context = g_object_ref (context);
  self->handle = handle;
  return self;
}

/**
 * opcl_program_new_from_source:
 * @context: an open context
 * @source: OpenCL C
 * @length: of @source in bytes, or -1 if it ends with a nul
 * @error: return location for an error
 *
 * Returns: (transfer full) (nullable): a new program, not yet built
 */
OpclProgram *
opcl_program_new_from_source (OpclContext *context, const char *source, gssize length, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && (source != NULL || length == 0), NULL);

  if (!opcl_context_check_open (context, error))
    return NULL;

  /* To OpenCL a length of 0 means "up to the nul", and some drivers refuse an empty source. */
  gsize size = length < 0 ? strlen (source) : (gsize) length;
  if (size == 0)
    {
      source = "\n";
      size = 1;
    }

  cl_int status;
  cl_program handle = clCreateProgramWithSource (opcl_context_get_handle (context), 1, &source, &size, &status);
  return wrap (context, handle, status, "clCreateProgramWithSource", error);
}

OpclDevice *
opcl_program_choose_device (OpclProgram *self, OpclDevice *device, GError **error)
{
  return opcl_context_choose_device (self->context, device != NULL ? device : self->device, error);
}

/* NVIDIA's compiler describes a kernel that has no parameter in PTX that its own assembler rejects. */
static gboolean
choked_on_argument_info (OpclProgram *self, OpclDevice *device)
{
  g_autofree char *log = opcl_program_dup_log (self, device);
  return log != NULL && strstr (log, "ptxas") != NULL && strstr (log, "Parsing error near '}'") != NULL;
}

/**
 * opcl_program_build:
 * @self: an #OpclProgram
 * @device: (nullable): the device to build for; %NULL for all of the context's
 * @options: (nullable): for the compiler; `-cl-kernel-arg-info` is added from OpenCL 1.2 on
 * @error: return location for an error
 *
 * Builds the program. The log is kept whether or not it succeeds: see opcl_program_dup_log().
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_program_build (OpclProgram *self, OpclDevice *device, const char *options, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), FALSE);

  if (opcl_context_choose_device (self->context, device, error) == NULL)
    return FALSE;

  g_autofree char *old_options = self->options;
  self->options = g_strdup (options);
  self->device = device;

  g_autoptr (GString) all_options = g_string_new (options);
  if (opcl_platform_get_version (opcl_context_get_platform (self->context)) >= 120)
    g_string_prepend (all_options, all_options->len > 0 ? "-cl-kernel-arg-info " : "-cl-kernel-arg-info");

  cl_device_id id = device != NULL ? opcl_device_get_handle (device) : NULL;
  cl_int status =
      clBuildProgram (self->handle, id != NULL ? 1 : 0, id != NULL ? &id : NULL, all_options->str, NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE && choked_on_argument_info (self, device))
    status = clBuildProgram (self->handle, id != NULL ? 1 : 0, id != NULL ? &id : NULL, options, NULL, NULL);
  return opcl_check (status, "clBuildProgram", error);
}

/**
 * opcl_program_get_handle:
 * @self: an #OpclProgram
 *
 * Returns: (transfer none): the handle
 */
cl_program
opcl_program_get_handle (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  return self->handle;
}

/**
 * opcl_program_get_context:
 * @self: an #OpclProgram
 *
 * Returns: (transfer none): the context that the program was made in
 */
OpclContext *
opcl_program_get_context (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  return self->context;
}

/**
 * opcl_program_get_options:
 * @self: an #OpclProgram
 *
 * Returns: (transfer none): the options that the last build was given, or ""
 */
const char *
opcl_program_get_options (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  return self->options != NULL ? self->options : "";
}

static cl_int
get_build_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return info->device != NULL ? clGetProgramBuildInfo (info->handle, info->device, id, size, value, size_out)
                              : CL_INVALID_DEVICE;
}

static OpclInfo
build_info (OpclProgram *self, OpclDevice *device)
{
  device = opcl_program_choose_device (self, device, NULL);
  return (OpclInfo){ "clGetProgramBuildInfo", get_build_info, self->handle,
                     device != NULL ? opcl_device_get_handle (device) : NULL };
}

/**
 * opcl_program_get_status:
 * @self: an #OpclProgram
 * @device: (nullable): a device; %NULL for that of the last build, or the first
 *
 * Returns: `CL_BUILD_SUCCESS`, `CL_BUILD_ERROR`, or `CL_BUILD_NONE` before a build and after the context is closed
 */
cl_build_status
opcl_program_get_status (OpclProgram *self, OpclDevice *device)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), CL_BUILD_NONE);

  OpclInfo info = build_info (self, device);
  cl_build_status status;

  return info.get (&info, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL) == CL_SUCCESS ? status : CL_BUILD_NONE;
}

/**
 * opcl_program_dup_log:
 * @self: an #OpclProgram
 * @device: (nullable): a device; %NULL for that of the last build, or the first
 *
 * Returns: (transfer full): what the compiler said, as valid UTF-8; "" if nothing
 */
char *
opcl_program_dup_log (OpclProgram *self, OpclDevice *device)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  char *log = opcl_info_dup_string (build_info (self, device), CL_PROGRAM_BUILD_LOG);
  return log != NULL ? log : g_strdup ("");
}

gboolean
opcl_program_check_built (OpclProgram *self, GError **error)
{
  if (!opcl_context_check_open (self->context, error))
    return FALSE;
  return opcl_program_get_status (self, NULL) == CL_BUILD_SUCCESS
         || opcl_fail (error, CL_INVALID_PROGRAM_EXECUTABLE,
                       _("The program has no kernels until it is built without errors."));
}

static gboolean
count_kernels (OpclProgram *self, cl_uint *count, GError **error)
{
  return opcl_program_check_built (self, error)
         && opcl_check (clCreateKernelsInProgram (self->handle, 0, NULL, count), "clCreateKernelsInProgram", error);
}

/**
 * opcl_program_get_n_kernels:
 * @self: an #OpclProgram
 *
 * Returns: the number of kernels; 0 unless the program is built
 */
guint
opcl_program_get_n_kernels (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), 0);

  cl_uint count = 0;
  return count_kernels (self, &count, NULL) ? count : 0;
}

/**
 * opcl_program_create_kernels:
 * @self: a built program
 * @error: return location for an error
 *
 * Returns: (transfer full) (element-type OpclKernel) (nullable): a new object for each kernel, in the driver's order
 */
GPtrArray *
opcl_program_create_kernels (OpclProgram *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  cl_uint count = 0;
  if (!count_kernels (self, &count, error))
    return NULL;

  g_autofree cl_kernel *handles = g_new0 (cl_kernel, count);
  if (count > 0
      && !opcl_check (clCreateKernelsInProgram (self->handle, count, handles, NULL), "clCreateKernelsInProgram", error))
    return NULL;

  GPtrArray *kernels = g_ptr_array_new_full (count, g_object_unref);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (kernels, opcl_kernel_new_take (self, handles[i]));
  return kernels;
}

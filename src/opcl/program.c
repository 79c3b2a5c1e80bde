#include "opcl/program-private.h"

#include <string.h>

G_DEFINE_FINAL_TYPE (OpclProgram, opcl_program, G_TYPE_OBJECT)

static void
opcl_program_finalize (GObject *object)
{
  OpclProgram *self = OPCL_PROGRAM (object);

  clReleaseProgram (self->handle);
  g_object_unref (self->context);
  g_free (self->options);
  g_clear_pointer (&self->saved_parameters, g_hash_table_unref);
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

OpclProgram *
opcl_program_wrap (OpclContext *context, cl_program handle, cl_int status, const char *call, GError **error)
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
 * @source: (nullable): OpenCL C; %NULL only with a length of 0
 * @length: of @source in bytes, or -1 if it ends with a nul
 * @error: return location for an error
 *
 * Makes a program of OpenCL C, to build or to compile.
 *
 * Returns: (transfer full): a new program, not yet built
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
  return opcl_program_wrap (context, handle, status, "clCreateProgramWithSource", error);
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

void
opcl_program_set_options (OpclProgram *self, const char *options)
{
  char *copy = g_strdup (options);

  g_free (self->options);
  self->options = copy;
}

static cl_int
call_compiler (OpclProgram *self, const char *options, const OpclHeaderPrograms *headers)
{
  cl_device_id id = self->device != NULL ? opcl_device_get_handle (self->device) : NULL;
  cl_uint n_ids = id != NULL ? 1 : 0;
  const cl_device_id *ids = id != NULL ? &id : NULL;

  if (headers == NULL)
    return clBuildProgram (self->handle, n_ids, ids, options, NULL, NULL);
  return clCompileProgram (self->handle, n_ids, ids, options, headers->count, headers->handles, headers->names, NULL,
                           NULL);
}

gboolean
opcl_program_translate (OpclProgram *self, OpclDevice *device, const char *options, const OpclHeaderPrograms *headers,
                        GError **error)
{
  if (opcl_context_choose_device (self->context, device, error) == NULL)
    return FALSE;

  opcl_program_set_options (self, options);
  self->device = device;
  self->kind = headers != NULL ? OPCL_PROGRAM_OBJECT : OPCL_PROGRAM_EXECUTABLE;

  g_autoptr (GString) all_options = g_string_new (self->options);
  if (opcl_platform_get_version (opcl_context_get_platform (self->context)) >= 120)
    g_string_prepend (all_options, all_options->len > 0 ? "-cl-kernel-arg-info " : "-cl-kernel-arg-info");

  cl_int status = call_compiler (self, all_options->str, headers);
  if (status != CL_SUCCESS && choked_on_argument_info (self, device))
    status = call_compiler (self, self->options, headers);

  /* Some drivers answer a compilation as they would a build. */
  if (headers != NULL && status == CL_BUILD_PROGRAM_FAILURE)
    status = CL_COMPILE_PROGRAM_FAILURE;
  return opcl_check (status, headers != NULL ? "clCompileProgram" : "clBuildProgram", error);
}

gboolean
opcl_program_check_needs_building (OpclProgram *self, GError **error)
{
  return !self->is_finished
         || opcl_fail (error, CL_INVALID_OPERATION,
                       _ ("Only source and SPIR-V are built or compiled. This program is ready to use as it is."));
}

void
opcl_append_log (GError **error, const char *log)
{
  if (error == NULL || log == NULL || *log == '\0')
    return;

  g_autofree char *message = (*error)->message;
  (*error)->message = g_strchomp (g_strconcat (message, "\n", log, NULL));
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

  return opcl_program_check_needs_building (self, error) && opcl_program_translate (self, device, options, NULL, error);
}

/**
 * opcl_program_get_kind:
 * @self: an #OpclProgram
 *
 * Tells an executable from an object or a library.
 *
 * Returns: what the program is, or would be had its last build or compilation succeeded
 */
OpclProgramKind
opcl_program_get_kind (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), OPCL_PROGRAM_EXECUTABLE);

  return self->kind;
}

/**
 * opcl_program_is_from_binary:
 * @self: an #OpclProgram
 *
 * Tells where the program's code came from.
 *
 * Returns: whether it was loaded from a binary, as it is when the cache has it
 */
gboolean
opcl_program_is_from_binary (OpclProgram *self)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), FALSE);

  return self->saved_parameters != NULL;
}

/**
 * opcl_program_get_handle:
 * @self: an #OpclProgram
 *
 * Gives the `cl_program`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the handle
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
 * Gives the program's context, which may since have been closed.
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
 * Gives the caller's own options, without those that libopcl adds.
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
 * Tells how the last build, compilation or link ended.
 *
 * Returns: `CL_BUILD_SUCCESS`, `CL_BUILD_ERROR`, or `CL_BUILD_NONE` before a build and
 * after the context is closed
 */
gint32
opcl_program_get_status (OpclProgram *self, OpclDevice *device)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), CL_BUILD_NONE);

  OpclInfo info = build_info (self, device);
  cl_build_status status;

  /* Drivers say CL_BUILD_NONE of built-in kernels and of loaded objects, which need no build. */
  if (self->is_finished && self->device != NULL && info.device == opcl_device_get_handle (self->device))
    return CL_BUILD_SUCCESS;
  return info.get (&info, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL) == CL_SUCCESS ? status : CL_BUILD_NONE;
}

/**
 * opcl_program_dup_log:
 * @self: an #OpclProgram
 * @device: (nullable): a device; %NULL for that of the last build, or the first
 *
 * Gives the log of the last build, compilation or link.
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
  if (self->kind != OPCL_PROGRAM_EXECUTABLE)
    return opcl_fail (error, CL_INVALID_PROGRAM_EXECUTABLE,
                      _ ("An object or a library has no kernels to run. Link it into an executable first."));
  return opcl_program_get_status (self, NULL) == CL_BUILD_SUCCESS
         || opcl_fail (error, CL_INVALID_PROGRAM_EXECUTABLE,
                       _ ("The program has no kernels until it is built without errors."));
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
 * Counts the program's kernels.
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
 * Takes every kernel from the program.
 *
 * Returns: (transfer container) (element-type OpclKernel): a new object for each kernel, in the driver's order; the
 *   array holds their references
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

/**
 * opcl_program_get_variables_size:
 * @self: a built program
 * @device: one that it was built for
 *
 * Tells how much memory the program's global and static variables take. They keep their values from launch to launch.
 *
 * Returns: the bytes; 0 also where the driver does not tell
 */
gsize
opcl_program_get_variables_size (OpclProgram *self, OpclDevice *device)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self) && OPCL_IS_DEVICE (device), 0);

  size_t size = 0;
  cl_int status = clGetProgramBuildInfo (opcl_program_get_handle (self), opcl_device_get_handle (device),
                                         CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof size, &size, NULL);
  return status == CL_SUCCESS ? size : 0;
}

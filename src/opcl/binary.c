/* Programs to and from binaries. */

#include "opcl/program-private.h"

static gboolean
query (OpclProgram *self, cl_program_info id, gsize size, gpointer value, gsize *filled, GError **error)
{
  return opcl_check (clGetProgramInfo (self->handle, id, size, value, filled), "clGetProgramInfo", error);
}

/**
 * opcl_program_dup_driver_binary:
 * @self: a program that is built, compiled or linked
 * @device: (nullable): a device; %NULL for that of the last build, or the first
 * @error: return location for an error
 *
 * Gives the compiled code for reading. To save a program, use opcl_program_dup_binary().
 *
 * Returns: (transfer full): the driver's own binary: PTX text on NVIDIA, LLVM bitcode on Oclgrind
 */
GBytes *
opcl_program_dup_driver_binary (OpclProgram *self, OpclDevice *device, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  device = opcl_program_choose_device (self, device, error);
  if (device == NULL)
    return NULL;
  if (opcl_program_get_status (self, device) != CL_BUILD_SUCCESS)
    {
      opcl_fail (error, CL_INVALID_PROGRAM_EXECUTABLE,
                 _ ("The program has no binary until it is built for \"%s\" without errors."),
                 opcl_device_get_name (device));
      return NULL;
    }

  cl_uint count = 0;
  if (!query (self, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL, error))
    return NULL;

  g_autofree cl_device_id *ids = g_new0 (cl_device_id, count);
  g_autofree gsize *sizes = g_new0 (gsize, count);
  gsize filled = 0;
  if (!query (self, CL_PROGRAM_DEVICES, count * sizeof (cl_device_id), ids, NULL, error)
      || !query (self, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, &filled, error))
    return NULL;

  /* PoCL lists all of the context's devices, but a binary only for the one that it last built for. */
  if (filled == sizeof *sizes && self->device != NULL)
    {
      count = 1;
      ids[0] = opcl_device_get_handle (self->device);
    }

  /* OpenCL 1.1 has no way to leave a device out. */
  g_autoptr (GPtrArray) binaries = g_ptr_array_new_full (count, g_free);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (binaries, g_malloc0 (sizes[i]));

  for (guint i = 0; i < count; i++)
    if (ids[i] == opcl_device_get_handle (device) && sizes[i] > 0)
      return query (self, CL_PROGRAM_BINARIES, count * sizeof (gpointer), binaries->pdata, NULL, error)
                 ? g_bytes_new_take (g_steal_pointer (&binaries->pdata[i]), sizes[i])
                 : NULL;

  opcl_fail (error, CL_INVALID_OPERATION, _ ("The driver of \"%s\" gives no binary for this program."),
             opcl_device_get_name (device));
  return NULL;
}

static GVariant *
save_parameters (OpclKernel *kernel)
{
  GVariantBuilder saved = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (SAVED_PARAMETERS));

  for (guint i = 0; i < opcl_kernel_get_n_parameters (kernel); i++)
    {
      const OpclParameter *parameter = opcl_kernel_get_parameter (kernel, i);
      g_variant_builder_add (&saved, "(ssuut)", parameter->name != NULL ? parameter->name : "",
                             parameter->type_name != NULL ? parameter->type_name : "", parameter->address_space,
                             parameter->access, (guint64) parameter->qualifiers);
    }
  return g_variant_builder_end (&saved);
}

gboolean
opcl_program_recall_parameter (OpclProgram *self, const char *kernel, guint index, OpclParameter *parameter)
{
  GVariant *saved = self->saved_parameters != NULL ? g_hash_table_lookup (self->saved_parameters, kernel) : NULL;
  if (saved == NULL || index >= g_variant_n_children (saved))
    return FALSE;

  const char *name, *type_name;
  g_variant_get_child (saved, index, "(&s&suut)", &name, &type_name, &parameter->address_space, &parameter->access,
                       &parameter->qualifiers);
  parameter->name = *name != '\0' ? g_strdup (name) : NULL;
  parameter->type_name = *type_name != '\0' ? g_strdup (type_name) : NULL;
  return TRUE;
}

static GVariant *
save_kernels (OpclProgram *self, GError **error)
{
  g_autoptr (GPtrArray) kernels =
      self->kind == OPCL_PROGRAM_EXECUTABLE ? opcl_program_create_kernels (self, error) : g_ptr_array_new ();
  if (kernels == NULL)
    return NULL;

  GVariantBuilder saved = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (SAVED_KERNELS));
  for (guint i = 0; i < kernels->len; i++)
    g_variant_builder_add (&saved, "(s@" SAVED_PARAMETERS ")", opcl_kernel_get_name (kernels->pdata[i]),
                           save_parameters (kernels->pdata[i]));
  return g_variant_ref_sink (g_variant_builder_end (&saved));
}

/**
 * opcl_program_dup_binary:
 * @self: a program that is built, compiled or linked
 * @device: (nullable): a device; %NULL for that of the last build, or the first
 * @error: return location for an error
 *
 * Packs the driver's binary with what it is for, and with the parameters of its kernels.
 *
 * Returns: (transfer full): bytes for opcl_program_new_from_binary()
 */
GBytes *
opcl_program_dup_binary (OpclProgram *self, OpclDevice *device, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PROGRAM (self), NULL);

  g_autoptr (OpclBinaryInfo) info = g_new0 (OpclBinaryInfo, 1);
  info->code = opcl_program_dup_driver_binary (self, device, error);
  info->kernels = info->code != NULL ? save_kernels (self, error) : NULL;
  if (info->kernels == NULL)
    return NULL;

  device = opcl_program_choose_device (self, device, NULL);
  info->kind = self->kind;
  info->platform = g_strdup (opcl_platform_get_name (opcl_device_get_platform (device)));
  info->device = g_strdup (opcl_device_get_name (device));
  info->driver_version = opcl_device_dup_text (device, CL_DRIVER_VERSION);
  info->options = g_utf8_make_valid (opcl_program_get_options (self), -1);
  return opcl_binary_info_pack (info);
}

static gboolean
check_fits (const OpclBinaryInfo *info, OpclDevice *device, GError **error)
{
  const char *platform = opcl_platform_get_name (opcl_device_get_platform (device));
  g_autofree char *driver_version = opcl_device_dup_text (device, CL_DRIVER_VERSION);

  if (!g_str_equal (info->platform, platform) || !g_str_equal (info->device, opcl_device_get_name (device)))
    return opcl_fail (
        error, CL_INVALID_BINARY,
        _ ("The binary was made for \"%s\" (%s), and cannot run on \"%s\" (%s). Choose the device that it "
           "was made for, or build the source for this one."),
        info->device, info->platform, opcl_device_get_name (device), platform);
  return g_str_equal (info->driver_version, driver_version)
         || opcl_fail (error, CL_INVALID_BINARY,
                       _ ("The binary was made by driver version %s, but \"%s\" now has version %s. Build the source "
                          "and save it again."),
                       info->driver_version, info->device, driver_version);
}

/* Some drivers finish compiling when they load, and need the -cl- options again. The rest is done with. */
static char *
choose_load_options (const char *options)
{
  g_auto (GStrv) words = g_strsplit_set (options, " \t\r\n", -1);
  GString *chosen = g_string_new (NULL);

  for (char **word = words; *word != NULL; word++)
    if (g_str_has_prefix (*word, "-cl-"))
      g_string_append_printf (chosen, "%s%s", chosen->len > 0 ? " " : "", *word);
  return g_string_free (chosen, FALSE);
}

static GHashTable *
index_kernels (GVariant *kernels)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
  GVariantIter iter;
  GVariant *parameters;
  char *name;

  g_variant_iter_init (&iter, kernels);
  while (g_variant_iter_next (&iter, "(s@" SAVED_PARAMETERS ")", &name, &parameters))
    g_hash_table_insert (table, name, parameters);
  return table;
}

/**
 * opcl_program_new_from_binary:
 * @context: an open context
 * @device: (nullable): the device to load it on; %NULL for the first
 * @binary: from opcl_program_dup_binary()
 * @error: return location for an error
 *
 * Loads a saved binary. One that is damaged, or for another platform, device or driver version, is refused with
 * `CL_INVALID_BINARY` and never reaches the driver.
 *
 * Returns: (transfer full): a new program, ready to run or, if it is an object or a library, to link
 */
OpclProgram *
opcl_program_new_from_binary (OpclContext *context, OpclDevice *device, GBytes *binary, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context), NULL);

  g_autoptr (OpclBinaryInfo) info = opcl_binary_info_new (binary, error);
  device = info != NULL ? opcl_context_choose_device (context, device, error) : NULL;
  if (device == NULL || !check_fits (info, device, error))
    return NULL;

  gsize size;
  const guchar *code = g_bytes_get_data (info->code, &size);
  cl_device_id id = opcl_device_get_handle (device);
  cl_int status;
  cl_program handle =
      clCreateProgramWithBinary (opcl_context_get_handle (context), 1, &id, &size, &code, NULL, &status);
  g_autoptr (OpclProgram) self = opcl_program_wrap (context, handle, status, "clCreateProgramWithBinary", error);
  if (self == NULL)
    return NULL;

  g_autofree char *options = choose_load_options (info->options);
  if (info->kind == OPCL_PROGRAM_EXECUTABLE && !opcl_program_translate (self, device, options, NULL, error))
    {
      g_autofree char *log = opcl_program_dup_log (self, device);
      opcl_append_log (error, log);
      return NULL;
    }

  opcl_program_set_options (self, info->options);
  self->device = device;
  self->kind = info->kind;
  self->is_finished = TRUE;
  self->saved_parameters = index_kernels (info->kernels);
  return g_steal_pointer (&self);
}

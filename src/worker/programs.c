#include "worker/programs.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "protocol/channel.h"
#include "worker/binary-cache.h"
#include "worker/compilation.h"
#include "worker/disassembly.h"
#include "worker/loaded-driver.h"
#include "worker/source-folder.h"

static GHashTable *programs;

static void
warm_program_free (WarmProgram *self)
{
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_clear_object (&self->program);
  message_unref (self->request);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WarmProgram, warm_program_free)

static gboolean
is_unwanted (gpointer key, gpointer program, gpointer keep)
{
  return !g_strv_contains (keep, key);
}

static KernelInfo
describe_kernel (OpclKernel *kernel, OpclDevice *device)
{
  OpclKernelLimits limits = { 0 };
  opcl_kernel_get_limits (kernel, device, &limits, NULL);
  KernelInfo info = {
    .name = g_strdup (opcl_kernel_get_name (kernel)),
    .max_group_size = limits.work_group_size,
    .preferred_multiple = limits.preferred_multiple,
    .required_group = { limits.required_size[0], limits.required_size[1], limits.required_size[2] },
    .local_memory = limits.local_memory,
    .private_memory = limits.private_memory,
  };
  for (guint i = 0; i < opcl_kernel_get_n_parameters (kernel); i++)
    {
      const OpclParameter *given = opcl_kernel_get_parameter (kernel, i);
      *LIST_ADD (info.parameters) = (ParameterInfo){ g_strdup (given->name), g_strdup (given->type_name),
                                                     given->address_space, given->access, (guint) given->qualifiers };
    }
  return info;
}

static gboolean
is_verdict_on_source (const GError *error)
{
  return error->domain == OPCL_ERROR
         && (error->code == CL_BUILD_PROGRAM_FAILURE || error->code == CL_LINK_PROGRAM_FAILURE
             || error->code == CL_COMPILE_PROGRAM_FAILURE || error->code == CL_INVALID_BUILD_OPTIONS
             || error->code == CL_INVALID_COMPILER_OPTIONS);
}

/* Builds it as its request says. @stamp is NULL, or an option that keeps every cache from knowing the program. */
static gboolean
build (WarmProgram *self, const char *stamp, GString *log, GError **error)
{
  const BuildRequest *request = self->request;
  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (self->device), NULL);
  g_autofree char *options = g_strjoin (" ", request->options, stamp, NULL);
  Compilation compilation = { context, self->device, request, options, log };
  gint64 start = g_get_monotonic_time ();
  g_auto (CacheEntry) entry = binary_cache_find (&compilation, stamp ? NULL : request->key);
  self->program = cache_entry_load (&entry, context);
  if (self->program == NULL && source_folder_lay_out (request, error)
      && (self->program = compilation_run (&compilation, error)) && stamp == NULL)
    binary_cache_offer (&entry, self->program, log->str, start);
  self->is_used |= entry.exists;
  return self->program && (request->as_library || (self->kernels = opcl_program_create_kernels (self->program, error)));
}

gboolean
serve_build (Channel *channel, BuildRequest *request, BuildReply *reply, GError **error)
{
  if (programs == NULL)
    programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) warm_program_free);
  g_hash_table_foreach_remove (programs, is_unwanted, request->keep);

  g_autoptr (WarmProgram) self = g_new0 (WarmProgram, 1);
  self->request = message_ref (request);
  self->device = loaded_driver_get_device (request->device, error);
  if (self->device == NULL || !loaded_driver_get_context (opcl_device_get_platform (self->device), error))
    return FALSE;

  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  gint64 start = g_get_monotonic_time ();
  build (self, NULL, log, &failure);
  if (failure && !is_verdict_on_source (failure))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  *reply = (BuildReply){ failure ? failure->code : CL_SUCCESS, g_strndup (log->str, MIN (log->len, BUILD_LOG_LIMIT)),
                         (double) (g_get_monotonic_time () - start) / 1000 };
  g_autofree char *compiler = cache_entry_describe_compiler (self->device);
  reply->compiler = compiler ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, compiler, -1) : NULL;
  for (guint i = 0; self->kernels && i < self->kernels->len; i++)
    *LIST_ADD (reply->kernels) = describe_kernel (self->kernels->pdata[i], self->device);
  if (failure == NULL)
    g_hash_table_insert (programs, g_strdup (request->key), g_steal_pointer (&self));
  return TRUE;
}

gboolean
serve_fetch (Channel *channel, FetchRequest *request, TextReply *reply, GError **error)
{
  WarmProgram *self = (WarmProgram *) programs_find (request->program, error);
  if (self == NULL)
    return FALSE;
  self->is_used = TRUE;

  const char *language = NULL;
  g_autoptr (GBytes) binary = request->readable ? opcl_program_dup_driver_binary (self->program, self->device, error)
                                                : opcl_program_dup_binary (self->program, self->device, error);
  g_autoptr (GBytes) bytes =
      binary && request->readable ? disassemble (binary, &language, error) : g_steal_pointer (&binary);
  reply->text = g_strdup (language);
  return bytes && channel_send_bytes (channel, request->program, bytes, NULL, error);
}

/* OpenCL cannot reset a program's variables, and PoCL shares them among all equal programs of a process. So each
 * new build gets an option of its own. */
gboolean
programs_renew (const char *key, gboolean has_variables, GError **error)
{
  static guint n_renewed;
  WarmProgram *self = g_hash_table_lookup (programs, key);
  gboolean is_spent =
      self->is_used && (has_variables || opcl_program_get_variables_size (self->program, self->device) > 0);
  self->is_used = TRUE;
  if (!is_spent)
    return TRUE;

  g_autofree char *stamp = g_strdup_printf ("-DOPCL_RUN=%u", ++n_renewed);
  g_autoptr (GString) log = g_string_new (NULL);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_clear_object (&self->program);
  return build (self, stamp, log, error);
}

const WarmProgram *
programs_find (const char *key, GError **error)
{
  const WarmProgram *program = programs ? g_hash_table_lookup (programs, key) : NULL;
  if (program == NULL)
    refuse (error, _ ("The worker has no such program. Build again."));
  return program;
}

OpclKernel *
warm_program_find_kernel (const WarmProgram *self, const char *name, GError **error)
{
  for (guint i = 0; i < self->kernels->len; i++)
    if (g_str_equal (opcl_kernel_get_name (self->kernels->pdata[i]), name))
      return self->kernels->pdata[i];
  refuse (error, _ ("The program has no kernel \"%s\"."), name);
  return NULL;
}

#include "worker/programs.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "protocol/channel.h"
#include "protocol/text-limits.h"
#include "worker/assembly.h"
#include "worker/binary-cache.h"
#include "worker/listing.h"
#include "worker/loaded-driver.h"
#include "worker/source-folder.h"

static GHashTable *programs;

static void
warm_program_free (WarmProgram *self)
{
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_clear_object (&self->program);
  g_variant_unref (self->job);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WarmProgram, warm_program_free)

static gboolean
is_unwanted (gpointer key, gpointer program, gpointer keep)
{
  return !g_strv_contains (keep, key);
}

static GVariant *
describe_kernel (OpclKernel *kernel, OpclDevice *device)
{
  GVariantBuilder parameters = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssuuu)"));
  for (guint i = 0; i < opcl_kernel_get_n_parameters (kernel); i++)
    {
      const OpclParameter *parameter = opcl_kernel_get_parameter (kernel, i);
      g_variant_builder_add (&parameters, "(@s@suuu)", variant_from_text (parameter->name),
                             variant_from_text (parameter->type_name), parameter->address_space, parameter->access,
                             (guint) parameter->qualifiers);
    }

  OpclKernelLimits limits = { 0 };
  opcl_kernel_get_limits (kernel, device, &limits, NULL);
  return g_variant_new ("(@sa(ssuuu)tt(ttt)tt)", variant_from_text (opcl_kernel_get_name (kernel)), &parameters,
                        (guint64) limits.work_group_size, (guint64) limits.preferred_multiple,
                        (guint64) limits.required_size[0], (guint64) limits.required_size[1],
                        (guint64) limits.required_size[2], limits.local_memory, limits.private_memory);
}

static GVariant *
describe_build (const WarmProgram *self, const char *log, const GError *failure, double milliseconds)
{
  GVariantBuilder kernels = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sa(ssuuu)tt(ttt)tt)"));
  for (guint i = 0; self->kernels && i < self->kernels->len; i++)
    g_variant_builder_add_value (&kernels, describe_kernel (self->kernels->pdata[i], self->device));

  GVariantDict reply = G_VARIANT_DICT_INIT (NULL);
  g_variant_dict_insert (&reply, "status", "i", failure ? failure->code : CL_SUCCESS);
  g_variant_dict_insert (&reply, "ms", "d", milliseconds);
  g_variant_dict_insert_value (&reply, "kernels", g_variant_builder_end (&kernels));
  g_variant_dict_insert_value (&reply, "log",
                               g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, log, strnlen (log, BUILD_LOG_LIMIT), 1));
  return g_variant_new ("(@a{sv})", g_variant_dict_end (&reply));
}

static gboolean
is_verdict_on_source (const GError *error)
{
  return error->domain == OPCL_ERROR
         && (error->code == CL_BUILD_PROGRAM_FAILURE || error->code == CL_LINK_PROGRAM_FAILURE
             || error->code == CL_COMPILE_PROGRAM_FAILURE || error->code == CL_INVALID_BUILD_OPTIONS
             || error->code == CL_INVALID_COMPILER_OPTIONS);
}

/* Does the program's job. @stamp is NULL, or an option that keeps every cache from knowing the program. */
static gboolean
build (WarmProgram *self, const char *stamp, GString *log, GError **error)
{
  const char *key, *given_options;
  g_autofree const char **folders = NULL;
  g_autoptr (GVariant) files = NULL;
  g_autoptr (GVariant) units = NULL;
  gboolean link_real_folders, as_library;
  g_variant_get (self->job, "(u&s@as@a(ayay)^a&ayb^&ay@a(usay)b)", NULL, &key, NULL, &files, &folders,
                 &link_real_folders, &given_options, &units, &as_library);

  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (self->device), NULL);
  g_autofree char *options = g_strjoin (" ", given_options, stamp, NULL);
  Assembly assembly = { context, self->device, units, options, as_library, log };
  gint64 start = g_get_monotonic_time ();
  g_auto (CacheEntry) entry = binary_cache_find (&assembly, stamp ? NULL : key);
  self->program = cache_entry_load (&entry, context);
  if (self->program == NULL && source_folder_lay_out (files, folders, link_real_folders, error)
      && (self->program = assembly_make (&assembly, error)) && stamp == NULL)
    binary_cache_offer (&entry, self->program, log->str, start);
  self->is_used |= entry.exists;
  return self->program && (as_library || (self->kernels = opcl_program_create_kernels (self->program, error)));
}

GVariant *
programs_build (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  guint number;
  const char *key;
  g_autofree const char **keep = NULL;
  g_variant_get_child (parameters, 0, "u", &number);
  g_variant_get_child (parameters, 1, "&s", &key);
  g_variant_get_child (parameters, 2, "^a&s", &keep);

  if (programs == NULL)
    programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) warm_program_free);
  g_hash_table_foreach_remove (programs, is_unwanted, keep);

  g_autoptr (WarmProgram) self = g_new0 (WarmProgram, 1);
  self->job = g_variant_ref (parameters);
  self->device = loaded_driver_get_device (number, error);
  if (self->device == NULL || !loaded_driver_get_context (opcl_device_get_platform (self->device), error))
    return NULL;

  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  gint64 start = g_get_monotonic_time ();
  build (self, NULL, log, &failure);
  if (failure && !is_verdict_on_source (failure))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  GVariant *reply = describe_build (self, log->str, failure, (double) (g_get_monotonic_time () - start) / 1000);
  if (failure == NULL)
    g_hash_table_insert (programs, g_strdup (key), g_steal_pointer (&self));
  return reply;
}

GVariant *
programs_fetch (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  const char *key, *language = "";
  gboolean readable;
  g_variant_get (parameters, "(&sb)", &key, &readable);

  WarmProgram *self = (WarmProgram *) programs_find (key, error);
  if (self == NULL)
    return NULL;
  self->is_used = TRUE;

  g_autoptr (GBytes) binary = readable ? opcl_program_dup_driver_binary (self->program, self->device, error)
                                       : opcl_program_dup_binary (self->program, self->device, error);
  g_autoptr (GBytes) bytes = binary && readable ? listing_make (binary, &language, error) : g_steal_pointer (&binary);
  return bytes && channel_send_bytes (channel, key, bytes, NULL, error) ? g_variant_new ("(s)", language) : NULL;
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

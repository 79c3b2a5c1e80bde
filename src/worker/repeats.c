#include "worker/repeats.h"

#include "opcl/cache-folder.h"
#include "protocol/source-form.h"
#include "worker/loaded-driver.h"
#include "worker/simulator.h"

#define MAX_SOURCE_SIZE (16 * 1024UL)
#define MAX_KERNELS 4

/* In microseconds: the time spent building from source, less that spent fetching binaries. */
static gint64 allowance;

static gboolean
is_worth_keeping (const Assembly *assembly)
{
  guint form;
  g_autoptr (GVariant) text = NULL;
  g_variant_get_child (assembly->units, 0, "(u&s@ay)", &form, NULL, &text);
  gsize size = g_variant_get_size (text);

  return form == SOURCE_TEXT && size > 0 && size <= MAX_SOURCE_SIZE && g_variant_n_children (assembly->units) == 1
         && !assembly->as_library && !simulator_is_set_up ()
         && opcl_device_query_number (assembly->device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU
         && !memmem (g_variant_get_data (text), size, "__TIME", 6)
         && !memmem (g_variant_get_data (text), size, "__DATE", 6);
}

OpclProgram *
repeat_find (Repeat *self, const Assembly *assembly, const char *key)
{
  *self = (Repeat){ .start = g_get_monotonic_time () };
  g_autofree char *compiler = is_worth_keeping (assembly) ? cache_folder_describe_compiler (assembly->device) : NULL;
  if (compiler == NULL)
    return NULL;

  g_autofree char *identity = g_strjoin ("\n", key, compiler, NULL);
  self->tag = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  self->folder = g_build_filename (g_get_user_cache_dir (), "opcl-studio", "programs", NULL);

  /* The first build leaves an empty entry, which loads no more than a damaged one does. */
  g_autoptr (GBytes) entry = cache_folder_read (self->folder, self->tag);
  self->was_built_before = entry != NULL;
  return entry ? opcl_program_new_from_binary (assembly->context, assembly->device, entry, NULL) : NULL;
}

void
repeat_note (const Repeat *self, const Assembly *assembly, OpclProgram *program)
{
  gint64 built = g_get_monotonic_time ();
  allowance += built - self->start;

  /* A binary has no log, and warnings must show every time. */
  if (self->tag == NULL || assembly->log->str[strspn (assembly->log->str, " \n")] != '\0'
      || (self->was_built_before && allowance < 0) || opcl_program_get_n_kernels (program) > MAX_KERNELS
      || !cache_folder_make (self->folder))
    return;

  g_autoptr (GBytes) entry =
      self->was_built_before ? opcl_program_dup_binary (program, assembly->device, NULL) : g_bytes_new (NULL, 0);
  if (entry)
    cache_folder_write (self->folder, self->tag, entry);
  allowance -= g_get_monotonic_time () - built;
}

void
repeat_clear (Repeat *self)
{
  g_free (self->tag);
  g_free (self->folder);
}

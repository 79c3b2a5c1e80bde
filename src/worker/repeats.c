#include "worker/repeats.h"

#include <glib/gstdio.h>

#include "protocol/source-form.h"
#include "worker/loaded-driver.h"
#include "worker/simulator.h"

#define MAX_SOURCE_SIZE (16 * 1024UL)
#define MAX_KERNELS 4

/* A file holds a tag, and from the second build on the binary and the tag again. Its name is the start of the tag, so
 * that there are never more than 4,096. */
#define TAG_LENGTH 64
#define NAME_LENGTH 3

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

static char *
get_tag (const Assembly *assembly, const char *key)
{
  g_autofree char *identity = g_strjoin ("\n", key, opcl_device_get_name (assembly->device), NULL);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
}

static char *
get_path (const char *tag)
{
  return g_strdup_printf ("%s/opcl-studio/programs/%.*s", g_get_user_cache_dir (), NAME_LENGTH, tag);
}

/* The binary, which may be empty; or NULL where the file is another program's, even in part, as when two wrote it at
 * once. */
static GBytes *
read_entry (const char *tag)
{
  g_autofree char *path = get_path (tag);
  g_autofree char *contents = NULL;
  gsize size;
  if (!g_file_get_contents (path, &contents, &size, NULL) || strncmp (contents, tag, TAG_LENGTH) != 0
      || strncmp (contents + size - TAG_LENGTH, tag, TAG_LENGTH) != 0)
    return NULL;
  return g_bytes_new (contents + TAG_LENGTH, size - MIN (size, 2 * TAG_LENGTH));
}

OpclProgram *
repeats_find (const Assembly *assembly, const char *key)
{
  g_autofree char *tag = get_tag (assembly, key);
  g_autoptr (GBytes) binary = is_worth_keeping (assembly) ? read_entry (tag) : NULL;
  return binary ? opcl_program_new_from_binary (assembly->context, assembly->device, binary, NULL) : NULL;
}

void
repeats_note (const Assembly *assembly, const char *key, OpclProgram *program)
{
  /* A binary has no log, and warnings must show every time. */
  if (assembly->log->str[strspn (assembly->log->str, " \n")] != '\0' || !is_worth_keeping (assembly)
      || opcl_program_get_n_kernels (program) > MAX_KERNELS)
    return;

  g_autofree char *tag = get_tag (assembly, key);
  g_autoptr (GBytes) earlier = read_entry (tag);
  g_autoptr (GBytes) binary = earlier ? opcl_program_dup_binary (program, assembly->device, NULL) : NULL;
  g_autoptr (GString) entry = g_string_new (tag);
  if (binary)
    g_string_append (g_string_append_len (entry, g_bytes_get_data (binary, NULL), (gssize) g_bytes_get_size (binary)),
                     tag);

  /* The binary has a checksum, so one that is only half written is refused and made again. */
  g_autofree char *path = get_path (tag);
  g_autofree char *folder = g_path_get_dirname (path);
  g_mkdir_with_parents (folder, 0700);

  /* GLib 2.74 writes over a file without cutting it short. */
  g_unlink (path);
  g_file_set_contents_full (path, entry->str, (gssize) entry->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

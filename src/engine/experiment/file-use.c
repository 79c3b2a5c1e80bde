#include "engine/experiment/file-use.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/files.h"
#include "engine/experiment/spec.h"

/* Whether the field's value is "@FILE" or "image:FORMAT:@FILE", and FILE is @path. */
static gboolean
reads_file (const Experiment *experiment, Field field, const char *path)
{
  g_autofree char *value = NULL;
  const char *at = experiment_expand (experiment, field, &value, NULL) && value ? strchr (value, '@') : NULL;
  g_autoptr (Spec) spec = at ? spec_parse (at, NULL) : NULL;
  g_autofree char *named = spec ? experiment_resolve_path (experiment, spec->detail) : NULL;
  return named && files_are_same (named, path);
}

static FileUse
find_in_groups (const Experiment *experiment, GroupKind kind, const char *path)
{
  FileUse use = FILE_UNUSED;
  g_autofree Field *fields = experiment_list_fields (experiment, kind, NULL);
  for (const Field *field = fields; field->key && use != FILE_EXPECTED; field++)
    if (reads_file (experiment, *field, path))
      use = field_equal (*field, buffer_field (field->name, BUFFER_EXPECT)) ? FILE_EXPECTED : FILE_INPUT;
  return use;
}

static gboolean
is_among (char *const *paths, guint count, const char *path)
{
  for (guint i = 0; i < count; i++)
    if (files_are_same (paths[i], path))
      return TRUE;
  return FALSE;
}

FileUse
file_use_find (const Experiment *experiment, const GPtrArray *also_read, const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return FILE_UNUSED;

  FileUse use = find_in_groups (experiment, GROUP_BUFFER, path)
                    ?: find_in_groups (experiment, GROUP_STEP, path) ?: find_in_groups (experiment, GROUP_REFERENCE, path);
  if (use != FILE_UNUSED)
    return use;

  const char *own = experiment_get_path (experiment);
  g_auto (GStrv) sources = experiment_get_source_paths (experiment, NULL);
  return (own && files_are_same (own, path)) || (sources && is_among (sources, g_strv_length (sources), path))
                 || (also_read && is_among ((char *const *) also_read->pdata, also_read->len, path))
             ? FILE_INPUT
             : FILE_UNUSED;
}

gboolean
file_use_check (FileUse use, const char *path, gboolean overwrites, const char *remedy, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  if (use == FILE_EXPECTED)
    return refuse (error, _ ("\"%s\" holds an expected result, and is never saved over. Save to a different file."),
                   name);
  return use == FILE_UNUSED || overwrites
         || refuse (error, _ ("\"%s\" is an input of this experiment, and would be lost. %s"), name, remedy);
}

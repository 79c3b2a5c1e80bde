#include "engine/lesson/starter.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/safe-write.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/pipeline.h"
#include "engine/source/sources.h"

#define FILE_NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._"

static gboolean
create (const char *path, const char *text, gboolean *existed, GError **error)
{
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
  if (existed)
    *existed = exists;
  if (!exists)
    return safe_write_text (path, text, error);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) || files_refuse_writing (path, EISDIR, error);
}

/* It names the lesson's files by the lesson's id, and so works wherever the lesson is installed. */
static char *
make_student_experiment (const Lesson *self, const char *source_path, GError **error)
{
  g_autofree char *id = formula_escape (self->id);
  g_autofree char *prefix = g_strconcat (LESSON_PREFIX, id, "/", NULL);
  g_autoptr (Experiment) own = experiment_copy (self->experiment);
  pipeline_prefix_files (own, prefix);

  g_autoptr (Experiment) experiment = pipeline_move_beside (own, source_path, error);
  const char *written = experiment_get (own, experiment_field (EXPERIMENT_REFERENCE));
  g_autofree char *reference =
      g_strconcat (written && g_path_is_absolute (written) ? "" : prefix, written ? written : LESSON_SOLUTION, NULL);
  if (experiment == NULL || !experiment_set (experiment, experiment_field (EXPERIMENT_REFERENCE), reference, error))
    return NULL;
  experiment_remove (experiment, group_field (GROUP_LESSON, NULL));
  return experiment_to_text (experiment);
}

/* Copies the file that a value names into the experiment's folder, unless it names none. */
static gboolean
bring_input (Experiment *experiment, Field field, GError **error)
{
  g_autofree char *spec = NULL;
  if (!experiment_expand (experiment, field, &spec, NULL) || spec == NULL || *spec != '@')
    return TRUE;

  g_autofree char *from = lesson_folders_resolve (spec + 1, experiment_get_folder (experiment), error);
  g_autoptr (GMappedFile) file = from ? g_mapped_file_new (from, FALSE, error) : NULL;
  if (file == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autofree char *name = g_path_get_basename (from);
  g_autofree char *group = field_spell_group (field);
  g_autofree char *key = field_spell_key (field);
  g_autofree char *own_name = g_strcanon (g_strjoin (".", group, key, name, NULL), FILE_NAME_CHARACTERS, '-');
  g_autofree char *to = g_build_filename (experiment_get_folder (experiment), own_name, NULL);
  g_autofree char *own_spec = g_strconcat ("@", own_name, NULL);
  return (g_file_test (to, G_FILE_TEST_EXISTS) || safe_write (to, bytes, error))
         && experiment_set (experiment, field, own_spec, error);
}

static gboolean
bring_inputs (Experiment *experiment, GroupKind kind, GError **error)
{
  g_autofree Field *fields = experiment_list_fields (experiment, kind, NULL);
  for (const Field *field = fields; field->key; field++)
    if (!bring_input (experiment, *field, error))
      return FALSE;
  return TRUE;
}

static void
remove_answers (Experiment *experiment)
{
  g_auto (GStrv) references = experiment_list_names (experiment, GROUP_REFERENCE);
  for (char **name = references; *name; name++)
    experiment_remove (experiment, group_field (GROUP_REFERENCE, *name));
  experiment_remove_from_buffers (experiment, BUFFER_EXPECT);
  experiment_remove_from_buffers (experiment, BUFFER_TOLERANCE);
  experiment_remove_from_buffers (experiment, BUFFER_MISMATCHES);
  experiment_remove_from_buffers (experiment, BUFFER_WHEN);
  experiment_remove (experiment, experiment_field (EXPERIMENT_REFERENCE));
  experiment_remove (experiment, experiment_field (EXPERIMENT_REFERENCE_OPTIONS));
  experiment_remove (experiment, group_field (GROUP_LESSON, NULL));
}

/* A handout needs none of the lesson's files, and tells nothing of the answer. */
static char *
make_handout_experiment (const Lesson *self, const char *source_path, GError **error)
{
  g_autoptr (Experiment) experiment = pipeline_move_beside (self->experiment, source_path, error);
  if (experiment == NULL)
    return NULL;
  remove_answers (experiment);
  gboolean ok = bring_inputs (experiment, GROUP_BUFFER, error) && bring_inputs (experiment, GROUP_STEP, error);
  return ok ? experiment_to_text (experiment) : NULL;
}

/* The starter's own, since a header that only the solution includes may give the answer away. */
static gboolean
bring_headers (const Lesson *self, const char *folder, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_copy (self->experiment);
  g_autoptr (Sources) sources = experiment_set (experiment, experiment_field (EXPERIMENT_SOURCE), LESSON_STARTER, error)
                                    ? sources_collect (experiment, NULL, FALSE, error)
                                    : NULL;
  g_autofree char *inside = g_strconcat (self->folder, G_DIR_SEPARATOR_S, NULL);
  for (guint i = 1; sources && i < sources->files->len; i++)
    {
      const SourceFile *header = sources->files->pdata[i];
      if (!g_str_has_prefix (header->path, inside))
        continue;

      g_autofree char *path = g_build_filename (folder, header->path + strlen (inside), NULL);
      g_autofree char *parent = g_path_get_dirname (path);
      if (!files_make_folder (parent, 0777, error)
          || !(g_file_test (path, G_FILE_TEST_EXISTS) || safe_write (path, header->text, error)))
        return FALSE;
    }
  return sources != NULL;
}

static char *
write_starter (const Lesson *self, const char *folder,
               char *(*make_experiment) (const Lesson *, const char *, GError **), gboolean *resumed, GError **error)
{
  if (!files_make_folder (folder, 0777, error))
    return NULL;

  g_autofree char *stem = g_build_filename (folder, self->id, NULL);
  g_autofree char *source = g_strconcat (stem, ".cl", NULL);
  g_autofree char *absolute = paths_make_absolute (source, NULL);
  g_autofree char *sibling = experiment_get_sibling_path (source);
  g_autofree char *page = g_strconcat (stem, ".md", NULL);
  g_autofree char *experiment = make_experiment (self, absolute, error);
  gboolean ok = experiment && create (source, self->starter, resumed, error)
                && create (sibling, experiment, NULL, error) && create (page, self->page, NULL, error)
                && bring_headers (self, folder, error);
  return ok ? g_steal_pointer (&source) : NULL;
}

char *
lesson_start (const Lesson *self, const char *folder, gboolean *resumed, GError **error)
{
  return write_starter (self, folder, make_student_experiment, resumed, error);
}

gboolean
lesson_hand_out (const Lesson *self, const char *folder, GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  if (entries && g_dir_read_name (entries))
    {
      g_autofree char *name = g_filename_display_name (folder);
      return refuse (error, _ ("The folder %s is not empty. Choose a new one, so that students get nothing else."),
                     name);
    }
  g_autofree char *source = write_starter (self, folder, make_handout_experiment, NULL, error);
  return source != NULL;
}

#include "engine/lesson/lesson.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/safe-write.h"
#include "engine/lesson/cases.h"
#include "engine/model/formula.h"
#include "engine/model/lesson-folders.h"
#include "engine/model/pipeline.h"
#include "engine/model/text-file.h"
#include "engine/model/words.h"

/* A lesson without an order follows the course. */
#define LAST_ORDER 1000000
#define MAX_CASES 256

#define FILE_NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._"

static char *
read_text (const Lesson *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  g_autofree char *shown = g_filename_display_name (path);
  g_autoptr (GBytes) raw = text_file_read (path, shown, error);
  g_autoptr (GBytes) text = raw ? text_file_accept (raw, shown, error) : NULL;
  if (text == NULL)
    return NULL;
  gsize size = g_bytes_get_size (text);
  return size > 0 ? g_utf8_make_valid (g_bytes_get_data (text, NULL), (gssize) size) : g_strdup ("");
}

static void
end_section (GPtrArray *sections, GString *section)
{
  g_ptr_array_add (sections, g_strstrip (g_strdup (section->str)));
  g_string_truncate (section, 0);
}

static char *
take_line (const char **at, const char *end)
{
  const char *start = *at;
  *at = text_skip_line (start, end);
  return g_strndup (start, strcspn (start, "\r\n"));
}

static gboolean
read_explanation (Lesson *self, GError **error)
{
  g_autofree char *markdown = read_text (self, LESSON_EXPLANATION, error);
  if (markdown == NULL)
    return FALSE;

  const char *at = g_strchug (markdown), *end = at + strlen (at);
  g_autofree char *title = take_line (&at, end);
  if (!g_str_has_prefix (title, "# "))
    return refuse (error, _ ("%s/%s has no title. Start it with a line such as \"# Guards\"."), self->folder,
                   LESSON_EXPLANATION);
  self->title = g_strstrip (g_strdup (title + 2));

  GPtrArray *sections = g_ptr_array_new ();
  g_autoptr (GString) section = g_string_new (NULL);
  g_autoptr (GRegex) hint = g_regex_new ("^## +Hint\\b", G_REGEX_CASELESS, 0, NULL);
  gboolean in_code = FALSE;
  while (at < end)
    {
      g_autofree char *line = take_line (&at, end);
      in_code ^= g_str_has_prefix (line, "```");
      if (!in_code && g_regex_match (hint, line, 0, NULL))
        end_section (sections, section);
      else
        g_string_append_printf (section, "%s\n", line);
    }
  end_section (sections, section);
  self->text = g_ptr_array_steal_index (sections, 0);
  g_ptr_array_add (sections, NULL);
  self->hints = (GStrv) g_ptr_array_free (sections, FALSE);
  return TRUE;
}

static gboolean
locate (const Lesson *self, const char *key, GError **error)
{
  experiment_locate_error (self->experiment, "lesson", key, error);
  return FALSE;
}

static GStrv
split_cases (const char *list)
{
  g_autoptr (GStrvBuilder) cases = g_strv_builder_new ();
  g_auto (GStrv) parts = g_strsplit (list ? list : "", ";", -1);
  guint count = 0;
  for (char **part = parts; *part; part++)
    if (*g_strstrip (*part))
      g_strv_builder_add (cases, *part), count++;
  if (count == 0)
    g_strv_builder_add (cases, "");
  return g_strv_builder_end (cases);
}

static gboolean
read_settings (Lesson *self, GError **error)
{
  g_autofree char *order = experiment_get (self->experiment, "lesson", "order");
  g_autofree char *cases = experiment_get (self->experiment, "lesson", "try");
  g_autofree char *uses = experiment_get (self->experiment, "lesson", "uses");
  self->uses = pipeline_split_names (uses);
  self->cases = split_cases (cases);

  gint64 number = LAST_ORDER;
  if (order && !g_ascii_string_to_signed (order, 10, 0, LAST_ORDER, &number, NULL))
    return refuse (error, _ ("The order is a whole number from 0 to %d, not \"%s\"."), LAST_ORDER, order)
           || locate (self, "order", error);
  self->order = (int) number;

  for (char **use = self->uses; *use; use++)
    if (!word_is_identifier (*use))
      return refuse (error, _ ("\"%s\" is not a name. Put semicolons between the names, as in local;barrier."), *use)
             || locate (self, "uses", error);
  if (g_strv_length (self->cases) > MAX_CASES)
    return refuse (error, _ ("A lesson can try at most %d cases. Remove some."), MAX_CASES)
           || locate (self, "try", error);
  for (guint i = 0; self->cases[i]; i++)
    {
      g_autoptr (Experiment) experiment = cases_make_experiment (self, i, 0, error);
      if (experiment == NULL)
        return locate (self, "try", error);
    }
  return TRUE;
}

Lesson *
lesson_open (const char *folder, GError **error)
{
  g_autoptr (Lesson) self = g_atomic_rc_box_new0 (Lesson);
  self->folder = g_canonicalize_filename (folder, NULL);
  self->id = g_filename_display_basename (self->folder);

  g_autofree char *path = g_build_filename (self->folder, LESSON_EXPERIMENT, NULL);
  gboolean ok = (self->experiment = experiment_open (path, FALSE, error)) && read_settings (self, error)
                && read_explanation (self, error) && (self->starter = read_text (self, LESSON_STARTER, error))
                && (self->solution = read_text (self, LESSON_SOLUTION, error));
  return ok ? g_steal_pointer (&self) : NULL;
}

Lesson *
lesson_ref (Lesson *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
lesson_clear (Lesson *self)
{
  g_free (self->id);
  g_free (self->folder);
  g_free (self->title);
  g_free (self->text);
  g_strfreev (self->hints);
  g_free (self->starter);
  g_free (self->solution);
  experiment_free (self->experiment);
  g_strfreev (self->cases);
  g_strfreev (self->uses);
}

void
lesson_unref (Lesson *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) lesson_clear);
}

static int
compare_lessons (gconstpointer a, gconstpointer b)
{
  const Lesson *first = *(Lesson *const *) a, *second = *(Lesson *const *) b;
  return first->order != second->order ? first->order - second->order : strcmp (first->id, second->id);
}

GPtrArray *
lesson_list (GPtrArray *problems)
{
  GPtrArray *lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) lesson_unref);
  g_autoptr (GHashTable) folders = lesson_folders_find (problems);
  g_autoptr (GList) paths = g_hash_table_get_values (folders);
  for (const GList *path = paths; path; path = path->next)
    {
      g_autoptr (GError) error = NULL;
      Lesson *lesson = lesson_open (path->data, &error);
      if (lesson)
        g_ptr_array_add (lessons, lesson);
      else if (problems)
        g_ptr_array_add (problems, g_strdup (error->message));
    }
  g_ptr_array_sort (lessons, compare_lessons);
  return lessons;
}

Lesson *
lesson_find (const char *id, GError **error)
{
  g_autoptr (GHashTable) folders = lesson_folders_find (NULL);
  const char *folder = g_hash_table_lookup (folders, id);
  if (folder)
    return lesson_open (folder, error);

  g_autofree const char **ids = (const char **) g_hash_table_get_keys_as_array (folders, NULL);
  const char *nearest = word_find_nearest (id, ids);
  if (g_file_test (id, G_FILE_TEST_IS_DIR))
    refuse (error, _ ("There is no lesson \"%s\". If that folder holds one, add it with \"opcl lesson add\"."), id);
  else if (nearest)
    refuse (error, _ ("There is no lesson \"%s\". Did you mean \"%s\"?"), id, nearest);
  else
    refuse (error, _ ("There is no lesson \"%s\". \"opcl lesson list\" shows them."), id);
  return NULL;
}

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
  g_autofree char *written = experiment_get (own, "experiment", "reference");
  g_autofree char *reference =
      g_strconcat (written && g_path_is_absolute (written) ? "" : prefix, written ? written : LESSON_SOLUTION, NULL);
  if (experiment == NULL || !experiment_set (experiment, "experiment", "reference", reference, error))
    return NULL;
  experiment_remove_group (experiment, "lesson");
  return experiment_to_text (experiment);
}

/* Copies the file that a value names into the experiment's folder, unless it names none. */
static gboolean
bring_input (Experiment *experiment, const char *group, const char *key, GError **error)
{
  g_autofree char *spec = NULL;
  if (!experiment_expand (experiment, group, key, &spec, NULL) || spec == NULL || *spec != '@')
    return TRUE;

  g_autofree char *from = lesson_folders_resolve (spec + 1, experiment_get_folder (experiment), error);
  g_autoptr (GMappedFile) file = from ? g_mapped_file_new (from, FALSE, error) : NULL;
  if (file == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autofree char *name = g_path_get_basename (from);
  g_autofree char *own_name = g_strcanon (g_strjoin (".", group, key, name, NULL), FILE_NAME_CHARACTERS, '-');
  g_autofree char *to = g_build_filename (experiment_get_folder (experiment), own_name, NULL);
  g_autofree char *own_spec = g_strconcat ("@", own_name, NULL);
  return (g_file_test (to, G_FILE_TEST_EXISTS) || safe_write (to, bytes, error))
         && experiment_set (experiment, group, key, own_spec, error);
}

static gboolean
detach_groups (Experiment *experiment, const char *kind, GError **error)
{
  static const char *const judging[] = { "expect", "tolerance", "mismatches", "when", NULL };
  g_auto (GStrv) names = experiment_list_groups (experiment, kind);
  for (char **name = names; *name; name++)
    {
      g_autofree char *group = g_strjoin (" ", kind, *name, NULL);
      if (g_str_equal (kind, "reference"))
        experiment_remove_group (experiment, group);
      g_auto (GStrv) keys = experiment_list_keys (experiment, group);
      for (char **key = keys; *key; key++)
        if (!(g_strv_contains (judging, *key) ? experiment_set (experiment, group, *key, NULL, error)
                                              : bring_input (experiment, group, *key, error)))
          return FALSE;
    }
  return TRUE;
}

/* It needs nothing of the lesson, and tells nothing of the answer. */
static char *
make_handout_experiment (const Lesson *self, const char *source_path, GError **error)
{
  g_autoptr (Experiment) experiment = pipeline_move_beside (self->experiment, source_path, error);
  if (experiment == NULL || !experiment_set (experiment, "experiment", "reference", NULL, error)
      || !experiment_set (experiment, "experiment", "reference-options", NULL, error)
      || !detach_groups (experiment, "reference", error) || !detach_groups (experiment, "buffer", error)
      || !detach_groups (experiment, "step", error))
    return NULL;
  experiment_remove_group (experiment, "lesson");
  return experiment_to_text (experiment);
}

static char *
write_starter (const Lesson *self, const char *folder,
               char *(*make_experiment) (const Lesson *, const char *, GError **), gboolean *resumed, GError **error)
{
  if (!files_make_folder (folder, 0777, error))
    return NULL;

  g_autofree char *stem = g_build_filename (folder, self->id, NULL);
  g_autofree char *source = g_strconcat (stem, ".cl", NULL);
  g_autofree char *absolute = g_canonicalize_filename (source, NULL);
  g_autofree char *sibling = experiment_get_sibling_path (source);
  g_autofree char *page = g_strconcat (stem, ".md", NULL);
  g_autofree char *experiment = make_experiment (self, absolute, error);
  g_autofree char *explanation = experiment ? read_text (self, LESSON_EXPLANATION, error) : NULL;
  gboolean ok = explanation && create (source, self->starter, resumed, error)
                && create (sibling, experiment, NULL, error) && create (page, explanation, NULL, error);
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

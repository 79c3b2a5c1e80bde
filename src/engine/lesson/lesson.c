#include "engine/lesson/lesson.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/pipeline.h"
#include "engine/experiment/text-file.h"
#include "engine/experiment/words.h"
#include "engine/lesson/cases.h"

/* A lesson without an order follows the course. */
#define LAST_ORDER 1000000
#define MAX_CASES 256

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
  if ((self->page = read_text (self, LESSON_EXPLANATION, error)) == NULL)
    return FALSE;

  const char *at = g_strchug (self->page), *end = at + strlen (at);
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
locate (const Lesson *self, LessonKey key, GError **error)
{
  return experiment_locate_error (self->experiment, lesson_field (key), error);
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
  const char *order = experiment_get (self->experiment, lesson_field (LESSON_ORDER));
  const char *cases = experiment_get (self->experiment, lesson_field (LESSON_TRY));
  const char *uses = experiment_get (self->experiment, lesson_field (LESSON_USES));
  self->uses = pipeline_split_names (uses);
  self->cases = split_cases (cases);

  gint64 number = LAST_ORDER;
  if (order && !g_ascii_string_to_signed (order, 10, 0, LAST_ORDER, &number, NULL))
    return refuse (error, _ ("The order is a whole number from 0 to %d, not \"%s\"."), LAST_ORDER, order)
           || locate (self, LESSON_ORDER, error);
  self->order = (int) number;

  for (char **use = self->uses; *use; use++)
    if (!word_is_identifier (*use))
      return refuse (error, _ ("\"%s\" is not a name. Put semicolons between the names, as in local;barrier."), *use)
             || locate (self, LESSON_USES, error);
  if (g_strv_length (self->cases) > MAX_CASES)
    return refuse (error, _ ("A lesson can try at most %d cases. Remove some."), MAX_CASES)
           || locate (self, LESSON_TRY, error);
  for (guint i = 0; self->cases[i]; i++)
    {
      g_autoptr (Experiment) experiment = cases_make_experiment (self->experiment, self->cases[i], i, 0, error);
      if (experiment == NULL)
        return locate (self, LESSON_TRY, error);
    }
  return TRUE;
}

Lesson *
lesson_open (const char *folder, GError **error)
{
  g_autoptr (Lesson) self = g_atomic_rc_box_new0 (Lesson);
  self->folder = paths_make_absolute (folder, NULL);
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
  g_free (self->page);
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

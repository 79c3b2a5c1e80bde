#include "engine/lesson/batch.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/parallel.h"
#include "engine/experiment/text-file.h"

#define MAX_DEFAULT_JOBS 8

/* A fresh seed is short enough to type. */
#define MAX_FRESH_SEED 1000000

typedef struct
{
  const BatchOptions *options;
  const char *const *paths;
  Grader *grader;
  GCancellable *cancellable;
  GPtrArray *grades; /* each place is written by the thread that took it */
  int n_taken, n_unread;
  GError *failure; /* the first */
} Batch;

static Grade *
grade_file (Batch *batch, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR) && g_access (path, R_OK | X_OK) == 0)
    return g_memdup2 (&(Grade){ .message = g_strdup (_ ("This folder holds no .cl file.")) }, sizeof (Grade));

  g_autoptr (GError) failure = NULL;
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) answer = text_file_read (path, name, &failure);
  if (answer)
    return grader_grade (batch->grader, answer, &batch->options->grading, batch->cancellable, error);

  g_atomic_int_inc (&batch->n_unread);
  return g_memdup2 (&(Grade){ .message = g_strdup (failure->message) }, sizeof (Grade));
}

static void
work (guint lane, gpointer data)
{
  Batch *batch = data;
  GError *error = NULL;
  for (guint place;
       !g_atomic_pointer_get (&batch->failure) && (place = g_atomic_int_add (&batch->n_taken, 1)) < batch->grades->len;)
    if ((batch->grades->pdata[place] = grade_file (batch, batch->paths[place], &error)) == NULL
        && !g_atomic_pointer_compare_and_exchange (&batch->failure, NULL, error))
      g_error_free (error);
}

static void
free_if_graded (gpointer grade)
{
  if (grade)
    grade_free (grade);
}

GPtrArray *
batch_grade (const BatchOptions *options, const char *const *paths, Engine *engine, guint *n_unread,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) grades = g_ptr_array_new_with_free_func (free_if_graded);
  g_ptr_array_set_size (grades, (int) g_strv_length ((GStrv) paths));
  g_autoptr (Grader) grader = grader_new (engine, options->lesson);
  Batch batch = { options, paths, grader, cancellable, grades };

  parallel_lanes (MIN (options->jobs, grades->len), work, &batch);
  *n_unread = batch.n_unread;
  if (batch.failure == NULL)
    return g_steal_pointer (&grades);
  g_propagate_error (error, batch.failure);
  return NULL;
}

BatchOptions
batch_default_options (const Lesson *lesson)
{
  return (BatchOptions){ lesson,
                         MIN (g_get_num_processors (), MAX_DEFAULT_JOBS),
                         { g_random_int_range (0, MAX_FRESH_SEED), GRADING_DEFAULT_TIMEOUT } };
}

static Grade *
grade_text (Grader *grader, const BatchOptions *options, const char *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) answer = g_bytes_new (text, strlen (text));
  return grader_grade (grader, answer, &options->grading, cancellable, error);
}

char *
batch_verify (const BatchOptions *options, Engine *engine, GCancellable *cancellable, GError **error)
{
  const Lesson *lesson = options->lesson;
  g_autoptr (Grader) grader = grader_new (engine, lesson);
  g_autoptr (Grade) solution = grade_text (grader, options, lesson->solution, cancellable, error);
  g_autoptr (Grade) starter = solution ? grade_text (grader, options, lesson->starter, cancellable, error) : NULL;
  if (starter == NULL)
    return NULL;

  if (!solution->passed)
    g_set_error (error, FAULT, FAULT_KERNEL, _ ("The solution of \"%s\" does not pass. %s"), lesson->id,
                 solution->message);
  else if (starter->passed)
    g_set_error (error, FAULT, FAULT_KERNEL,
                 _ ("The starter of \"%s\" passes already. Leave some work in it, or add a case that it fails."),
                 lesson->id);
  else
    return g_steal_pointer (&starter->message);
  return NULL;
}

/* Quotes do not stop a spreadsheet from running a formula; a leading apostrophe does. */
static void
add_cell (GString *table, const char *text)
{
  gboolean is_formula = *text != '\0' && (strchr ("=+-@", *text) || g_ascii_isspace (*text));
  g_string_append (table, is_formula ? "\"'" : "\"");
  for (const char *c = text; *c; c++)
    {
      if (*c == '"')
        g_string_append_c (table, '"');
      g_string_append_c (table, *c);
    }
  g_string_append_c (table, '"');
}

char *
batch_to_csv (const BatchOptions *options, const char *const *paths, const GPtrArray *grades)
{
  GString *table = g_string_new ("file,passed,seed,message\n");
  for (guint i = 0; i < grades->len; i++)
    {
      const Grade *grade = grades->pdata[i];
      g_autofree char *name = g_filename_display_name (paths[i]);
      g_autofree char *message = g_strdelimit (g_strdup (grade->message), "\n", ' ');
      add_cell (table, name);
      g_string_append_printf (table, ",%s,%u,", grade->passed ? "true" : "false", options->grading.seed);
      add_cell (table, message);
      g_string_append_c (table, '\n');
    }
  return g_string_free (table, FALSE);
}

/* What archivers and editors leave behind, the rest of a handout, and a table of marks. */
static gboolean
is_clutter (const char *name)
{
  return g_regex_match_simple ("^[.]|^(__MACOSX|Thumbs[.]db|desktop[.]ini)$|(~|[.](opcl|md|csv|npy))$", name,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void
add_entry (GPtrArray *found, const char *path)
{
  guint before = found->len;
  if (!g_file_test (path, G_FILE_TEST_IS_DIR) || !files_find (found, path, ".cl", NULL) || found->len == before)
    g_ptr_array_add (found, g_strdup (path));
}

static void
add_folder (GPtrArray *found, const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (!is_clutter (name))
        add_entry (found, path);
    }
  files_sort (found);
}

GStrv
batch_find_answers (const char *const *paths)
{
  GPtrArray *answers = g_ptr_array_new ();
  for (; *paths; paths++)
    {
      GPtrArray *found = g_ptr_array_new ();
      add_folder (found, *paths);
      if (found->len == 0)
        g_ptr_array_add (found, g_strdup (*paths));
      g_ptr_array_extend_and_steal (answers, found);
    }
  g_ptr_array_add (answers, NULL);
  return (GStrv) g_ptr_array_free (answers, FALSE);
}

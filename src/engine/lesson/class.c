#include "engine/lesson/class.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "base/parallel.h"
#include "engine/experiment/text-file.h"

#define MAX_DEFAULT_JOBS 8

/* A fresh seed is short enough to type. */
#define MAX_FRESH_SEED 1000000

typedef struct
{
  const Marking *marking;
  const char *const *paths;
  Engine *engine;
  GCancellable *cancellable;
  GPtrArray *grades; /* each place is written by the thread that took it */
  int n_taken, n_unread;
  GError *failure; /* the first */
} Pile;

static Grade *
grade_file (Pile *pile, Grader *grader, const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR) && g_access (path, R_OK | X_OK) == 0)
    return g_memdup2 (&(Grade){ .message = g_strdup (_ ("This folder holds no .cl file.")) }, sizeof (Grade));

  g_autoptr (GError) failure = NULL;
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) answer = text_file_read (path, name, &failure);
  if (answer)
    return grader_grade (grader, pile->marking->lesson, answer, pile->marking->seed, pile->cancellable, error);

  g_atomic_int_inc (&pile->n_unread);
  return g_memdup2 (&(Grade){ .message = g_strdup (failure->message) }, sizeof (Grade));
}

static void
work (guint lane, gpointer data)
{
  Pile *pile = data;
  GError *error = NULL;
  g_autoptr (Grader) grader = grader_new (pile->engine, pile->marking->timeout);
  for (guint place;
       !g_atomic_pointer_get (&pile->failure) && (place = g_atomic_int_add (&pile->n_taken, 1)) < pile->grades->len;)
    if ((pile->grades->pdata[place] = grade_file (pile, grader, pile->paths[place], &error)) == NULL
        && !g_atomic_pointer_compare_and_exchange (&pile->failure, NULL, error))
      g_error_free (error);
}

static void
free_if_graded (gpointer grade)
{
  if (grade)
    grade_free (grade);
}

GPtrArray *
class_grade (const Marking *marking, const char *const *paths, Engine *engine, guint *n_unread,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) grades = g_ptr_array_new_with_free_func (free_if_graded);
  g_ptr_array_set_size (grades, (int) g_strv_length ((GStrv) paths));
  Pile pile = { marking, paths, engine, cancellable, grades };

  parallel_lanes (MIN (marking->jobs, grades->len), work, &pile);
  *n_unread = pile.n_unread;
  if (pile.failure == NULL)
    return g_steal_pointer (&grades);
  g_propagate_error (error, pile.failure);
  return NULL;
}

Marking
class_make_marking (const Lesson *lesson)
{
  return (Marking){ lesson, g_random_int_range (0, MAX_FRESH_SEED), MIN (g_get_num_processors (), MAX_DEFAULT_JOBS),
                    GRADING_DEFAULT_TIMEOUT };
}

static Grade *
grade_text (Grader *grader, const Marking *marking, const char *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) answer = g_bytes_new (text, strlen (text));
  return grader_grade (grader, marking->lesson, answer, marking->seed, cancellable, error);
}

char *
class_verify (const Marking *marking, Engine *engine, GCancellable *cancellable, GError **error)
{
  const Lesson *lesson = marking->lesson;
  g_autoptr (Grader) grader = grader_new (engine, marking->timeout);
  g_autoptr (Grade) solution = grade_text (grader, marking, lesson->solution, cancellable, error);
  g_autoptr (Grade) starter = solution ? grade_text (grader, marking, lesson->starter, cancellable, error) : NULL;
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
class_to_csv (const Marking *marking, const char *const *paths, const GPtrArray *grades)
{
  GString *table = g_string_new ("file,passed,seed,message\n");
  for (guint i = 0; i < grades->len; i++)
    {
      const Grade *grade = grades->pdata[i];
      g_autofree char *name = g_filename_display_name (paths[i]);
      g_autofree char *message = g_strdelimit (g_strdup (grade->message), "\n", ' ');
      add_cell (table, name);
      g_string_append_printf (table, ",%s,%u,", grade->passed ? "true" : "false", marking->seed);
      add_cell (table, message);
      g_string_append_c (table, '\n');
    }
  return g_string_free (table, FALSE);
}

#include "engine/testing/keep.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "array/array-file.h"
#include "base/fault.h"
#include "base/files.h"
#include "engine/experiment/file-use.h"
#include "engine/experiment/formula.h"

gboolean
keep_is_possible (const Result *result)
{
  return result->goal == GOAL_RUN && result->buffers->len > 0 && !result->plan->ends_early
         && result_has_only_mismatches (result);
}

static gboolean
have_same_files (const Sources *a, const Sources *b)
{
  gboolean same = a->files->len == b->files->len;
  for (guint i = 0; same && i < a->files->len; i++)
    {
      const SourceFile *first = a->files->pdata[i], *second = b->files->pdata[i];
      same = g_bytes_equal (first->data ?: first->text, second->data ?: second->text);
    }
  return same;
}

static gboolean
have_same_data (const Plan *a, const Plan *b)
{
  gboolean same = a->buffers->len == b->buffers->len;
  for (guint i = 0; same && i < a->buffers->len; i++)
    {
      const PlanBuffer *first = &g_array_index (a->buffers, PlanBuffer, i);
      const PlanBuffer *second = &g_array_index (b->buffers, PlanBuffer, i);
      same = first->input == second->input || g_bytes_equal (first->input->bytes, second->input->bytes);
    }
  return same;
}

gboolean
keep_check_current (const Result *result, const Result *planned, GError **error)
{
  if (planned->error)
    return refuse (error, _ ("The experiment no longer runs as it stands. %s"), planned->error->message);
  return (have_same_files (result->build->sources, planned->build->sources)
          && have_same_data (result->plan, planned->plan))
         || refuse (error,
                    _ ("The source or the data has changed since this result. Run again, and keep the new one."));
}

static const ResultBuffer *
find_buffer (const Result *result, const char *name, GError **error)
{
  if (!keep_is_possible (result))
    {
      refuse (error, _ ("Only the result of a whole run without faults can be kept."));
      return NULL;
    }

  int place = plan_find_buffer (result->plan, NULL, name, error);
  return place < 0 ? NULL : &g_array_index (result->buffers, ResultBuffer, place);
}

/* "blur.out". Whatever a buffer is called, the file stays in the experiment's folder. */
static char *
make_stem (const Experiment *experiment, const Result *result, const char *buffer)
{
  const SourceFile *source = result->build->sources->files->pdata[0];
  const char *path = experiment_get_path (experiment);
  g_autofree char *base = g_path_get_basename (path ? path : source->path);
  g_autofree char *name = g_strcanon (g_strdup (buffer), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  const char *dot = strrchr (base, '.');
  return g_strdup_printf ("%.*s.%s", (int) (dot ? dot - base : (int) strlen (base)), base, name);
}

/* A copy of an experiment shares its files. */
static gboolean
is_used_by_neighbour (const Experiment *experiment, const char *path)
{
  const char *own = experiment_get_path (experiment);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *file = g_build_filename (folder, name, NULL);
      gboolean is_other = g_str_has_suffix (name, ".opcl") && !(own && files_are_same (own, file));
      g_autoptr (Experiment) other = is_other ? experiment_open (file, FALSE, NULL) : NULL;
      if (other && file_use_find (other, NULL, path) != FILE_UNUSED)
        return TRUE;
    }
  return FALSE;
}

/* Whether the file at @path, which @spec reads, is read for @expect and for nothing else. */
static gboolean
is_replaceable (const Experiment *experiment, Field expect, const char *spec, const char *path)
{
  g_autoptr (Experiment) rest = experiment_copy (experiment);
  experiment_remove (rest, expect);
  return g_strcmp0 (experiment_get (experiment, expect), spec) == 0 && file_use_find (rest, NULL, path) == FILE_UNUSED
         && !g_file_test (path, G_FILE_TEST_IS_SYMLINK) && !is_used_by_neighbour (experiment, path);
}

/* Sets @taken, and no error, where another file has the name. */
static gboolean
write_new (const Array *array, const char *path, gboolean *taken, GError **error)
{
  int descriptor = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  *taken = descriptor < 0 && errno == EEXIST;
  if (descriptor < 0)
    return *taken || files_refuse_writing (path, errno, error);

  close (descriptor);
  if (array_file_write (array, path, PICTURE_BY_TYPE, NULL, error))
    return TRUE;
  g_unlink (path);
  return FALSE;
}

char *
keep_write (const Experiment *experiment, const Result *result, const char *name, GError **error)
{
  const ResultBuffer *buffer = find_buffer (result, name, error);
  if (buffer == NULL)
    return NULL;

  g_autofree char *stem = make_stem (experiment, result, buffer->name);
  for (guint number = 1;; number++)
    {
      g_autofree char *file = number == 1 ? g_strconcat (stem, ".expected.npy", NULL)
                                          : g_strdup_printf ("%s.expected-%u.npy", stem, number);
      g_autofree char *path = experiment_resolve_path (experiment, file);
      g_autofree char *escaped = formula_escape (file);
      g_autofree char *spec = g_strconcat ("@", escaped, NULL);

      gboolean taken = FALSE;
      if (is_replaceable (experiment, buffer_field (buffer->name, BUFFER_EXPECT), spec, path)
              ? !array_file_write (buffer->data, path, PICTURE_BY_TYPE, NULL, error)
              : !write_new (buffer->data, path, &taken, error))
        return NULL;
      if (!taken)
        return g_steal_pointer (&spec);
    }
}

static gboolean
has_guessed_argument (const PlanStep *step)
{
  for (guint i = 0; i < step->arguments->len; i++)
    if (g_array_index (step->arguments, PlanArgument, i).guessed)
      return TRUE;
  return FALSE;
}

static gboolean
record_guesses (Experiment *experiment, const PlanStep *step, GError **error)
{
  /* A range that follows given buffers goes on following them, to their [check] sizes too. */
  if (!has_guessed_argument (step))
    return TRUE;

  g_autofree char *global = range_to_string (&step->global);
  g_autofree char *local = range_to_string (&step->local);
  if ((step->global.guessed && !experiment_set (experiment, step_field (step->name, STEP_GLOBAL), global, error))
      || (step->local.guessed && step->local.dimensions > 0
          && !experiment_set (experiment, step_field (step->name, STEP_LOCAL), local, error)))
    return FALSE;

  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      if (argument->guessed && !experiment_set (experiment, *argument->field, argument->spec, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
keep_record (Experiment *experiment, const Result *result, const char *name, const char *spec, GError **error)
{
  const ResultBuffer *buffer = find_buffer (result, name, error);
  if (buffer == NULL)
    return FALSE;

  for (guint i = 0; i < result->plan->steps->len; i++)
    if (!record_guesses (experiment, &g_array_index (result->plan->steps, PlanStep, i), error))
      return FALSE;
  return experiment_set (experiment, buffer_field (buffer->name, BUFFER_EXPECT), spec, error);
}

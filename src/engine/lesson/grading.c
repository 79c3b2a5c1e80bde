#include "engine/lesson/grading.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/resources.h"
#include "base/waiting.h"
#include "engine/check/simulators.h"
#include "engine/experiment/text-file.h"
#include "engine/goals/goals.h"
#include "engine/lesson/cases.h"
#include "engine/lesson/requirements.h"
#include "lesson-resources.h"

#define PRELUDE "/org/opcl/lesson/prelude.cl"

/* However slow the machine or large the case, an answer gets this many times what the solution took. */
#define MIN_SLOWNESS 20

/* A case, and what the solution makes of it. */
typedef struct
{
  Experiment *experiment;
  GStrv referred;
  Result *result;
  double timeout;
} Model;

struct Grader
{
  Engine *engine;
  double timeout;
  Device *checker, *counter;
  GCancellable *cancellable; /* of the call that is under way */

  /* The models of the first cases of this lesson, with this seed. */
  Lesson *lesson;
  guint32 seed;
  GPtrArray *models;
};

void
grade_free (Grade *self)
{
  g_free (self->message);
  g_free (self);
}

static void
model_free (Model *self)
{
  experiment_free (self->experiment);
  g_strfreev (self->referred);
  g_clear_pointer (&self->result, result_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)

Grader *
grader_new (Engine *engine, double timeout)
{
  Grader *self = g_new0 (Grader, 1);
  self->engine = g_object_ref (engine);
  self->timeout = timeout;
  self->models = g_ptr_array_new_with_free_func ((GDestroyNotify) model_free);
  return self;
}

void
grader_free (Grader *self)
{
  g_ptr_array_unref (self->models);
  g_clear_pointer (&self->lesson, lesson_unref);
  g_clear_pointer (&self->checker, device_unref);
  g_clear_pointer (&self->counter, device_unref);
  g_object_unref (self->engine);
  g_free (self);
}

static gboolean
find_devices (Grader *self, GError **error)
{
  if (self->checker)
    return TRUE;
  g_autoptr (Device) simulator = simulators_get (self->engine, NULL, TRUE, self->cancellable, error);
  if (simulator == NULL)
    return FALSE;
  self->checker = device_new_sibling (simulator, NULL);
  self->counter = device_new_sibling (simulator, g_variant_new_parsed (RUN_COUNTS_ENVIRONMENT));
  return TRUE;
}

static Result *
perform (Grader *self, const Model *model, Goal goal, GBytes *text, const char *more_options)
{
  g_autoptr (GHashTable) unsaved = unsaved_new ();
  g_hash_table_insert (unsaved, g_build_filename (self->lesson->folder, CASES_SOURCE, NULL), g_bytes_ref (text));
  Context context = { goal == GOAL_CHECK ? self->checker : self->counter, .unsaved = unsaved,
                      .timeout = model->timeout };
  g_autoptr (Request) request = request_new (goal, &context, model->experiment);
  const char *own = experiment_get (model->experiment, experiment_field (EXPERIMENT_OPTIONS));
  g_autofree char *options = g_strjoin (" ", more_options, own, NULL);
  experiment_set (request->experiment, experiment_field (EXPERIMENT_OPTIONS), options, NULL);
  return request_perform_unattended (request, self->engine, self->cancellable);
}

static GBytes *
add_prelude (gconstpointer text, gsize size)
{
  g_autoptr (GBytes) prelude = resources_read (lesson_get_resource, PRELUDE);
  GString *whole = g_string_new (g_bytes_get_data (prelude, NULL));
  return g_string_free_to_bytes (g_string_append_len (whole, text, (gssize) size));
}

static gboolean
asks_for (const Grader *self, const char *use)
{
  return g_strv_contains ((const char *const *) self->lesson->uses, use);
}

/* The optimiser would merge and drop what is being counted. */
static Result *
run_with_counts (Grader *self, const Model *model, GBytes *prepared)
{
  return perform (self, model, GOAL_RUN, prepared,
                  asks_for (self, "parallel") ? "-cl-opt-disable -w -DOPCL_COUNT_PASSES" : "-cl-opt-disable -w");
}

static gboolean
check_model (const Model *model, GError **error)
{
  const Result *result = model->result;
  if (result->error)
    {
      g_autofree char *reason = feedback_describe_error (result, NULL);
      return refuse (error, "%s", reason);
    }

  const PlanArgument *guessed = plan_find_guessed_argument (result->plan);
  g_autofree char *key = guessed ? field_spell_key (*guessed->field) : NULL;
  if (key)
    return refuse (error, _ ("Grading cannot rest on a guessed argument. Give %s in the experiment."), key);
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      if (buffer->expected || g_strv_contains ((const char *const *) model->referred, buffer->name))
        return TRUE;
    }
  return refuse (error, _ ("No buffer has an expectation. Write expect=reference under each output."));
}

/* They are asked for in order. */
static const Model *
get_model (Grader *self, guint place, GError **error)
{
  if (place < self->models->len)
    return self->models->pdata[place];

  const Lesson *lesson = self->lesson;
  g_autoptr (Model) model = g_new0 (Model, 1);
  model->experiment = cases_make_experiment (lesson->experiment, lesson->cases[place], place, self->seed, error);
  if (model->experiment == NULL)
    return NULL;
  model->referred = cases_take_references (model->experiment);
  model->timeout = REQUEST_DEFAULT_TIMEOUT;

  g_autoptr (GBytes) solution = add_prelude (lesson->solution, strlen (lesson->solution));
  model->result = run_with_counts (self, model, solution);
  if (!check_model (model, error))
    {
      g_prefix_error (error, _ ("Lesson \"%s\" is faulty, since its solution fails case %u. "), lesson->id, place + 1);
      return NULL;
    }

  double seconds = 0;
  for (guint i = 0; i < model->result->step_ms->len; i++)
    seconds += g_array_index (model->result->step_ms, double, i) / 1000;
  model->timeout = MAX (self->timeout, MIN_SLOWNESS * seconds);
  g_ptr_array_add (self->models, model);
  return g_steal_pointer (&model);
}

/* A barrier that can be left out shares nothing among the work-items. */
static gboolean
needs_barriers (Grader *self, GBytes *prepared)
{
  for (guint i = self->models->len; i-- > 0;)
    {
      g_autoptr (Result) result =
          perform (self, self->models->pdata[i], GOAL_CHECK, prepared, "-w -DOPCL_DROP_BARRIERS");
      if (result->error)
        return TRUE;
    }
  return FALSE;
}

/* The last case is the largest, so it shows best how the work is shared. */
static char *
judge_uses (Grader *self, GBytes *text)
{
  const Model *model = self->models->pdata[self->models->len - 1];
  g_autoptr (GBytes) prepared = add_prelude (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  g_autoptr (Result) result = run_with_counts (self, model, prepared);
  if (result->error)
    return feedback_describe_error (result, NULL);

  g_autoptr (RunCounts) counts = run_counts_read (result);
  g_autoptr (RunCounts) solution = run_counts_read (model->result);
  Evidence evidence = { text, counts, solution, asks_for (self, "barrier") && needs_barriers (self, prepared) };
  g_autoptr (GString) complaints = g_string_new (NULL);
  for (char **use = self->lesson->uses; *use; use++)
    {
      g_autofree char *complaint = requirements_judge (*use, &evidence);
      if (complaint)
        g_string_append_printf (complaints, "\n%s", complaint);
    }
  return complaints->len > 0
             ? g_strconcat (_ ("The results are right, but the lesson asks for more."), complaints->str, NULL)
             : NULL;
}

static gboolean
judge (Grader *self, GBytes *answer, Grade *grade, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  g_autoptr (GBytes) text = text_file_accept (answer, _ ("The answer"), &refusal);
  if (text == NULL || !requirements_check_text (text, &refusal))
    {
      grade->message = g_strdup (refusal->message);
      return TRUE;
    }

  for (char **settings = self->lesson->cases; *settings; settings++, grade->n_passed++)
    {
      const Model *model = get_model (self, grade->n_passed, error);
      if (model == NULL)
        return FALSE;
      g_autoptr (Result) result = perform (self, model, GOAL_CHECK, text, "");
      if (!feedback_judge_case (grade, *settings, result, model->result, (const char *const *) model->referred))
        return TRUE;
    }

  grade->message = self->lesson->uses[0] ? judge_uses (self, text) : NULL;
  grade->passed = grade->message == NULL;
  if (grade->passed)
    grade->message =
        g_strdup_printf (ngettext ("Right in %u case, with no race or stray access.",
                                   "Right in all %u cases, with no race or stray access.", grade->n_passed),
                         grade->n_passed);
  return TRUE;
}

Grade *
grader_grade (Grader *self, const Lesson *lesson, GBytes *answer, guint32 seed, GCancellable *cancellable,
              GError **error)
{
  if (lesson != self->lesson || seed != self->seed)
    {
      g_clear_pointer (&self->lesson, lesson_unref);
      g_ptr_array_set_size (self->models, 0);
      self->lesson = lesson_ref ((Lesson *) lesson);
      self->seed = seed;
    }

  self->cancellable = cancellable;
  g_autoptr (Grade) grade = g_new0 (Grade, 1);
  gboolean ok = find_devices (self, error) && judge (self, answer, grade, error);
  if (g_cancellable_is_cancelled (cancellable))
    {
      g_clear_error (error);
      ok = fail_as_stopped (error);
    }
  return ok ? g_steal_pointer (&grade) : NULL;
}

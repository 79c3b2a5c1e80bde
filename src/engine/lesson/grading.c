#include "engine/lesson/grading.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/parallel.h"
#include "base/waiting.h"
#include "engine/experiment/text-file.h"
#include "engine/goals/goals.h"
#include "engine/lesson/cases.h"
#include "engine/lesson/grading-devices.h"
#include "engine/lesson/requirements.h"

/* A driver may compile more as it launches. That gets this many times what the build took, on top of the time limit. */
#define LAUNCH_PER_BUILD 4

struct Grader
{
  Engine *engine;
  Lesson *lesson;
  GradingDevices *devices;

  GMutex lock;
  guint32 seed;
  GHashTable *models; /* for that seed, by the place of their case */
};

/* One answer, while it is being graded. */
typedef struct
{
  Grader *grader;
  const GradingOptions *options;
  GCancellable *cancellable;
  GBytes *text;
  Device *device, *solution_device;

  /* Of the latest case. */
  guint place;
  Model *model;
  GError *failure; /* why there is no model */
  Result *result;
} Attempt;

void
grade_free (Grade *self)
{
  g_free (self->message);
  g_free (self);
}

Grader *
grader_new (Engine *engine, const Lesson *lesson)
{
  Grader *self = g_new0 (Grader, 1);
  self->engine = g_object_ref (engine);
  self->lesson = lesson_ref ((Lesson *) lesson);
  self->devices = grading_devices_new (engine, lesson->folder);
  self->models = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) model_unref);
  g_mutex_init (&self->lock);
  return self;
}

void
grader_free (Grader *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->models);
  grading_devices_free (self->devices);
  lesson_unref (self->lesson);
  g_object_unref (self->engine);
  g_free (self);
}

static void
forget_case (Attempt *self)
{
  g_clear_pointer (&self->model, model_unref);
  g_clear_pointer (&self->result, result_unref);
  g_clear_error (&self->failure);
}

static void
attempt_clear (Attempt *self)
{
  forget_case (self);
  g_clear_pointer (&self->device, device_unref);
  g_clear_pointer (&self->solution_device, device_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

static Model *
get_model (const Attempt *self, GError **error)
{
  Grader *grader = self->grader;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&grader->lock);
  if (grader->seed != self->options->seed)
    g_hash_table_remove_all (grader->models);
  grader->seed = self->options->seed;

  Model *model = g_hash_table_lookup (grader->models, GUINT_TO_POINTER (self->place));
  if (model == NULL
      && (model = model_new (grader->lesson, self->place, grader->seed, self->solution_device, grader->engine,
                             self->cancellable, error)))
    g_hash_table_insert (grader->models, GUINT_TO_POINTER (self->place), model);
  return model ? model_ref (model) : NULL;
}

/* The request has no expectations, so neither the solution nor the right values come near the answer's worker. */
static Result *
check_answer (const Attempt *self, guint place, double timeout, Strictness strictness)
{
  const Lesson *lesson = self->grader->lesson;
  g_autoptr (Experiment) experiment =
      cases_make_experiment (lesson->experiment, lesson->cases[place], place, self->options->seed, NULL);
  experiment_remove_from_buffers (experiment, BUFFER_EXPECT);

  g_autoptr (Request) build = cases_make_request (experiment, self->text, self->device, timeout);
  build->goal = GOAL_BUILD;
  g_autoptr (Result) built = request_perform_unattended (build, self->grader->engine, self->cancellable);
  if (built->error)
    return g_steal_pointer (&built);

  g_autoptr (Request) request =
      cases_make_request (experiment, self->text, self->device, timeout + LAUNCH_PER_BUILD * built->total_ms / 1000);
  request->check.ignores_barriers = strictness == CHECK_WITHOUT_BARRIERS;
  request->check.refuses_equal_writes = strictness == CHECK_WITHOUT_EQUAL_WRITES;
  return request_perform_unattended (request, self->grader->engine, self->cancellable);
}

static void
run_side (guint lane, gpointer data)
{
  Attempt *self = data;
  if (lane == 0)
    self->model = get_model (self, &self->failure);
  else
    self->result = check_answer (self, self->place, self->options->timeout, CHECK_AS_USUAL);
}

static double
get_timeout (const Attempt *self)
{
  return MAX (self->options->timeout, model_get_allowance (self->model));
}

/* The solution and the answer are compiled side by side, so only then is it known whether the case needs more time. */
static gboolean
run_case (Attempt *self, guint place, GError **error)
{
  forget_case (self);
  self->place = place;
  parallel_lanes (2, run_side, self);
  if (self->model == NULL)
    {
      if (grading_devices_confirm (self->grader->devices, self->solution_device, self->cancellable, error))
        g_propagate_error (error, g_steal_pointer (&self->failure));
      return FALSE;
    }

  if (g_error_matches (self->result->error, FAULT, FAULT_TIMEOUT) && self->result->plan
      && get_timeout (self) > self->options->timeout)
    {
      result_unref (self->result);
      self->result = check_answer (self, place, get_timeout (self), CHECK_AS_USUAL);
    }
  return TRUE;
}

/* The largest case is the likeliest to show it. */
static gboolean
races (Strictness strictness, gconstpointer data)
{
  const Attempt *self = data;
  for (guint place = self->place + 1; place-- > 0;)
    {
      g_autoptr (Result) result = check_answer (self, place, get_timeout (self), strictness);
      if (result->findings->len > 0)
        return TRUE;
    }
  return FALSE;
}

/* The last case is the largest, so it shows best how the work is shared. */
static char *
judge_uses (const Attempt *self)
{
  Evidence evidence = { self->text, self->result, self->model->result, races, self };
  g_autoptr (GString) complaints = g_string_new (NULL);
  for (char **use = self->grader->lesson->uses; *use; use++)
    {
      g_autofree char *complaint = requirements_judge (*use, &evidence);
      if (complaint)
        g_string_append_printf (complaints, "\n%s", complaint);
    }
  return complaints->len > 0
             ? g_strconcat (_ ("The results are right, but the lesson asks for more."), complaints->str, NULL)
             : NULL;
}

static Grade *
judge (Grader *grader, GBytes *text, const GradingOptions *options, GCancellable *cancellable, GError **error)
{
  g_auto (Attempt) attempt = { grader, options, cancellable, text };
  attempt.solution_device = grading_devices_get (grader->devices, options->may_go_unconfined, options->stays_warm,
                                                 &attempt.device, cancellable, error);
  if (attempt.solution_device == NULL)
    return NULL;

  g_autoptr (Grade) grade = g_new0 (Grade, 1);
  for (char **settings = grader->lesson->cases; *settings; settings++, grade->n_passed++)
    {
      if (!run_case (&attempt, grade->n_passed, error))
        return NULL;
      if (!feedback_judge_case (grade, *settings, attempt.result, attempt.model))
        return g_steal_pointer (&grade);
    }

  grade->message = judge_uses (&attempt);
  grade->passed = grade->message == NULL;
  if (grade->passed)
    grade->message =
        g_strdup_printf (ngettext ("Right in %u case, with no race or stray access.",
                                   "Right in all %u cases, with no race or stray access.", grade->n_passed),
                         grade->n_passed);
  return g_steal_pointer (&grade);
}

Grade *
grader_grade (Grader *self, GBytes *answer, const GradingOptions *options, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) text = text_file_accept (answer, _ ("The answer"), &failure);
  if (text == NULL || !requirements_check_text (text, &failure))
    return g_memdup2 (&(Grade){ .message = g_strdup (failure->message) }, sizeof (Grade));

  /* That confinement breaks the driver may show only on the way. */
  g_autoptr (Grade) grade = judge (self, text, options, cancellable, &failure);
  if (options->may_go_unconfined && g_error_matches (failure, FAULT, FAULT_UNCONFINED))
    {
      g_clear_error (&failure);
      grade = judge (self, text, options, cancellable, &failure);
    }

  if (g_cancellable_is_cancelled (cancellable))
    fail_as_stopped (error);
  else if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    return g_steal_pointer (&grade);
  return NULL;
}

#include "engine/lesson/model.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/goals/goals.h"
#include "engine/lesson/cases.h"

/* An answer gets this many times what the solution's launches took. */
#define MAX_SLOWNESS 20

Model *
model_ref (Model *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
model_clear (gpointer data)
{
  Model *self = data;
  g_clear_pointer (&self->result, result_unref);
  g_strfreev (self->referred);
}

void
model_unref (Model *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

const Array *
model_get_expected (const Model *self, guint place)
{
  const PlanBuffer *planned = &g_array_index (self->result->plan->buffers, PlanBuffer, place);
  return g_strv_contains ((const char *const *) self->referred, planned->name)
             ? g_array_index (self->result->buffers, ResultBuffer, place).data
             : planned->expected;
}

double
model_get_allowance (const Model *self)
{
  double ms = 0;
  for (guint i = 0; i < self->result->step_ms->len; i++)
    ms += MAX_SLOWNESS * g_array_index (self->result->step_ms, double, i);
  return ms / 1000;
}

static gboolean
check_sound (const Model *self, GError **error)
{
  const Result *result = self->result;
  if (result->error)
    {
      g_autofree char *reason = cases_describe_error (result, NULL);
      return refuse (error, "%s", reason);
    }

  const PlanArgument *guessed = plan_find_guessed_argument (result->plan);
  g_autofree char *key = guessed ? field_spell_key (*guessed->field) : NULL;
  if (key)
    return refuse (error, _ ("Grading cannot rest on a guessed argument. Give %s in the experiment."), key);
  for (guint i = 0; i < result->buffers->len; i++)
    if (model_get_expected (self, i))
      return TRUE;
  return refuse (error, _ ("No buffer has an expectation. Write expect=reference under each output."));
}

Model *
model_new (const Lesson *lesson, guint place, guint32 seed, Device *device, Engine *engine, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (Experiment) experiment =
      cases_make_experiment (lesson->experiment, lesson->cases[place], place, seed, error);
  if (experiment == NULL)
    return NULL;

  g_autoptr (Model) self = g_atomic_rc_box_new0 (Model);
  self->referred = cases_take_references (experiment);
  g_autoptr (GBytes) solution = g_bytes_new (lesson->solution, strlen (lesson->solution));
  g_autoptr (Request) request = cases_make_request (experiment, solution, device, REQUEST_DEFAULT_TIMEOUT);
  self->result = request_perform_unattended (request, engine, cancellable);

  if (self->result->unchecked->len > 0)
    refuse (error, _ ("Lesson \"%s\" cannot be graded, since its solution cannot be checked in full. %s"), lesson->id,
            g_array_index (self->result->unchecked, Unchecked, 0).reason);
  else if (check_sound (self, error))
    return g_steal_pointer (&self);
  else
    g_prefix_error (error, _ ("Lesson \"%s\" is faulty, since its solution fails case %u. "), lesson->id, place + 1);
  return NULL;
}

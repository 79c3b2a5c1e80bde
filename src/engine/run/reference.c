#include "engine/run/reference.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/run/reference-steps.h"

#define WORD "reference"

/* Belongs to whoever has the turn of the supervisor that is being judged. */
typedef struct
{
  Device *device;
  GHashTable *results; /* by the digest of their plans */
} Referee;

/* A supervisor seldom has more than one reference in use, and each holds its buffers. */
#define MAX_RESULTS 4

static void
referee_free (gpointer data)
{
  Referee *self = data;
  g_clear_pointer (&self->device, device_unref);
  g_hash_table_unref (self->results);
  g_free (self);
}

static Referee *
get_referee (const Planner *planner, GError **error)
{
  GObject *supervisor = G_OBJECT (planner->device->supervisor);
  Referee *self = g_object_get_data (supervisor, "referee");
  if (self == NULL)
    {
      self = g_new0 (Referee, 1);
      self->results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) result_unref);
      g_object_set_data_full (supervisor, "referee", self, referee_free);
    }

  g_autoptr (Device) real = planner->device->is_simulator ? evaluator_find_device (planner->evaluator, error)
                                                          : device_ref ((Device *) planner->device);
  if (real == NULL)
    return NULL;
  if (self->device == NULL || !g_str_equal (self->device->id, real->id))
    {
      g_clear_pointer (&self->device, device_unref);
      g_hash_table_remove_all (self->results);
      self->device = device_new_sibling (real, NULL);
    }
  return self;
}

static void
add_data (GChecksum *sum, gconstpointer data, gsize size)
{
  g_checksum_update (sum, (const guchar *) &size, sizeof size);
  if (size > 0)
    g_checksum_update (sum, data, (gssize) size);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_data (sum, text, strlen (text));
}

static void
add_bytes (GChecksum *sum, GBytes *bytes)
{
  add_data (sum, bytes ? g_bytes_get_data (bytes, NULL) : NULL, bytes ? g_bytes_get_size (bytes) : 0);
}

static void
add_step (GChecksum *sum, const PlanStep *step)
{
  const Range *ranges[] = { &step->global, &step->local, &step->offset };
  add_text (sum, step->kernel->name);
  add_bytes (sum, step->passes);
  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    add_data (sum, ranges[i]->sizes, ranges[i]->dimensions * sizeof (gsize));
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      add_text (sum, argument->spec);
      add_bytes (sum, argument->value ? argument->value->bytes : NULL);
    }
}

/* Equal for plans that compute the same. */
static char *
digest_plan (const Plan *plan)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  add_text (sum, plan->build->sources->hash);
  for (guint i = 0; i < plan->steps->len; i++)
    add_step (sum, &g_array_index (plan->steps, PlanStep, i));
  for (guint i = 0; i < plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, i);
      add_text (sum, buffer->name);
      add_text (sum, buffer->key);
      add_data (sum, &buffer->format, sizeof buffer->format);
    }
  for (guint i = 0; i < plan->loops->len; i++)
    {
      const PlanLoop *loop = &g_array_index (plan->loops, PlanLoop, i);
      const guint64 numbers[] = { loop->first_step, loop->n_steps, loop->count };
      const GArray *lists[] = { loop->swaps, loop->resets, loop->flags };
      add_data (sum, numbers, sizeof numbers);
      for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
        add_data (sum, lists[list]->data, lists[list]->len * sizeof (guint));
    }
  return g_strdup (g_checksum_get_string (sum));
}

/* Whatever goes wrong in the reference is not the fault of the kernel that is being judged. */
static gboolean
check_result (const Result *result, GError **error)
{
  if (result->error == NULL)
    return TRUE;
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return fail_as_stopped (error);

  for (guint i = 0; result->build && i < result->build->diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = result->build->diagnostics->pdata[i];
      g_autofree char *text = diagnostic_to_string (diagnostic);
      if (diagnostic->severity == SEVERITY_ERROR)
        return refuse (error, _ ("The reference does not build. %s"), text);
    }
  return refuse (error, _ ("The reference failed. %s"), result->error->message);
}

static Result *
perform (Planner *planner, Request *request, Goal goal, GError **error)
{
  request->goal = goal;
  g_autoptr (Result) result = request_perform (request, planner->evaluator->engine, planner->cancellable);
  for (guint i = 0; goal != GOAL_RUN && i < result->watched->len; i++)
    if (!g_ptr_array_find_with_equal_func (planner->watched, result->watched->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (planner->watched, g_strdup (result->watched->pdata[i]));
  return check_result (result, error) ? g_steal_pointer (&result) : NULL;
}

static gboolean
check_no_guess (const Plan *plan, GError **error)
{
  const PlanArgument *guessed = plan_find_guessed_argument (plan);
  return guessed == NULL
         || refuse (error, _ ("The reference's parameter \"%s\" has no value. Write %s=… in its [reference] group."),
                    guessed->parameter->name, guessed->key);
}

/* A check turns the optimiser off for the simulator's sake. The reference runs on a real device, which is slow without
   it; PoCL 7 cannot even launch a kernel whose helper functions ask for the range. */
static void
restore_optimiser (Experiment *experiment)
{
  static const char prefix[] = "-cl-opt-disable ";
  g_autofree char *options = experiment_get (experiment, "experiment", "options");
  g_autofree char *padded = g_strconcat (options ? options : "", " ", NULL);
  if (g_str_has_prefix (padded, prefix))
    experiment_set (experiment, "experiment", "options", g_strstrip (padded + strlen (prefix)), NULL);
}

/* The result is the referee's. */
static const Result *
run (Planner *planner, const Experiment *experiment, GError **error)
{
  Referee *referee = get_referee (planner, error);
  if (referee == NULL)
    return NULL;

  g_autoptr (Request) request = request_new (GOAL_BUILD, experiment);
  g_hash_table_unref (request->unsaved);
  request->unsaved = g_hash_table_ref (planner->request->unsaved);
  request->on = device_ref (referee->device);
  request->unasked = planner->request->unasked;
  request->trusts_binaries = planner->request->trusts_binaries;
  request->timeout = planner->request->timeout;

  g_autoptr (Result) built = perform (planner, request, GOAL_BUILD, error);
  if (built == NULL
      || !reference_steps_inherit (request->experiment, built->build, planner->experiment, planner->plan, error))
    return NULL;

  request->sources = sources_ref (built->build->sources);
  g_autoptr (Result) planned = perform (planner, request, GOAL_PLAN, error);
  if (planned == NULL || !check_no_guess (planned->plan, error))
    return NULL;

  g_autofree char *digest = digest_plan (planned->plan);
  Result *result = g_hash_table_lookup (referee->results, digest);
  if (result)
    return result;

  if (g_hash_table_size (referee->results) >= MAX_RESULTS)
    g_hash_table_remove_all (referee->results);
  result = perform (planner, request, GOAL_RUN, error);
  if (result)
    g_hash_table_insert (referee->results, g_steal_pointer (&digest), result);
  return result;
}

gboolean
reference_is_named (const char *text)
{
  gsize length = strlen (WORD);
  return g_ascii_strncasecmp (text, WORD, length) == 0 && (text[length] == '\0' || text[length] == ':');
}

gboolean
reference_expect (Planner *planner, const char *text, PlanBuffer *buffer, GError **error)
{
  const char *colon = strchr (text, ':');
  g_autofree char *kernel = colon ? g_strstrip (g_strdup (colon + 1)) : NULL;
  g_autoptr (Experiment) experiment = reference_steps_derive (planner->experiment, kernel, error);
  if (experiment == NULL)
    return FALSE;
  if (planner->evaluator->only_checks || planner->plan->ends_early)
    return TRUE;

  if (planner->device->is_simulator)
    restore_optimiser (experiment);
  const Result *result = run (planner, experiment, error);
  if (result == NULL)
    return FALSE;

  int place = plan_lookup_buffer (result->plan, buffer->name);
  if (place < 0)
    return refuse (error,
                   _ ("The reference does not use this buffer. Write arg.PARAMETER=%s in its [reference] group."),
                   buffer->name);

  Array *data = g_array_index (result->buffers, ResultBuffer, place).data;
  const Array *own = buffer->input;
  if (!g_str_equal (data->type->name, own->type->name) || data->type->size != own->type->size
      || data->count != own->count)
    return refuse (error, _ ("The reference gives %zu of %s, but the buffer holds %zu of %s. Give both the same type."),
                   data->count, data->type->name, own->count, own->type->name);
  buffer->expected = array_new (own->type, &own->shape, data->bytes);
  return TRUE;
}

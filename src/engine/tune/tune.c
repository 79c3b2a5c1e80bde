#include "engine/tune/tune.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/goals/goals.h"
#include "engine/tune/build-pool.h"
#include "engine/tune/finals.h"
#include "engine/tune/local-sizes.h"
#include "engine/tune/search.h"
#include "engine/tune/validation.h"
#include "engine/tune/winner.h"

/* The search drops what is slower than the best by this factor. */
#define DROP_FACTOR 1.5

/* The finals take no more of the budget than this from the search. */
#define FINALS_SHARE 0.3

#define MAX_AHEAD 64

/* The variant that has the value at @place on each axis, or else its last. */
static gboolean
apply_diagonal (const TuneSpace *space, guint place, Experiment *experiment, GError **error)
{
  g_autofree guint *choices = g_new0 (guint, space->axes->len + 1);
  for (guint i = 0; i < space->axes->len; i++)
    choices[i] = MIN (place, tune_space_get_axis (space, i)->n_values - 1);
  return tune_space_apply (space, choices, experiment, error);
}

static guint
count_diagonal (const TuneSpace *space)
{
  guint count = 0;
  for (guint i = 0; i < space->axes->len; i++)
    count = MAX (count, tune_space_get_axis (space, i)->n_values);
  return count;
}

static gboolean
check_values (const TuneSpace *space, const Experiment *experiment, GError **error)
{
  g_autoptr (Experiment) copy = experiment_copy (experiment);
  for (guint i = 0; i < count_diagonal (space); i++)
    if (!apply_diagonal (space, i, copy, error))
      return FALSE;
  return TRUE;
}

/* A source may not even build until a varied macro is defined, so the values to try stand in for a start that fails. */
static gboolean
run_first (Tuner *self, const TuneSpace *space, Device *device, GError **error)
{
  g_autoptr (Result) first = NULL;
  for (guint attempt = 0; attempt <= count_diagonal (space); attempt++)
    {
      if (attempt > 0)
        apply_diagonal (space, attempt - 1, self->experiment, NULL);
      g_autoptr (Request) request = tuner_make_request (self, NULL);
      request_set_device (request, device);

      g_autoptr (Result) result = request_perform_unattended (request, self->engine, self->cancellable);
      gboolean accepted = validation_accepts_first (result);
      if (attempt <= 1 || accepted)
        {
          g_clear_pointer (&first, result_unref);
          first = result_ref (result);
        }
      self->is_as_given = attempt == 0;
      if (accepted || tuner_is_stopped (self) || g_error_matches (result->error, FAULT, FAULT_TIMEOUT)
          || g_get_monotonic_time () > self->deadline)
        break;
    }

  self->tuning->first = result_ref (first);
  if (validation_accepts_first (first))
    return TRUE;
  g_propagate_error (error, g_error_copy (first->error));
  return FALSE;
}

static void
take_time (Tuner *self, const Result *result, TuneTrial *trial)
{
  const Measurement *measurement = result->measurement;
  trial->outcome = measurement->end == REPEAT_GAVE_UP ? TUNE_SLOW : TUNE_TIMED;
  tune_trial_set_time (trial, &measurement->total);
  self->best_ms = self->best_ms > 0 ? MIN (self->best_ms, trial->time_ms) : trial->time_ms;

  guint slowest = 0;
  for (guint i = 0; i < result->step_ms->len; i++)
    if (g_array_index (result->step_ms, double, i) > g_array_index (result->step_ms, double, slowest))
      slowest = i;
  trial->local = g_array_index (result->plan->steps, PlanStep, slowest).local;

  /* The first run's time includes that of the reference. */
  if (result == self->tuning->first)
    return;
  self->overhead = (result->upload_ms + result->download_ms) / 1000;
  double kernels_ms = (measurement->warm_up + trial->n_runs) * trial->time_ms;
  self->longest_overhead = MAX (self->longest_overhead, (result->total_ms - kernels_ms) / 1000);
}

static void
try_variant (Tuner *self, const guint *choices, Request *request)
{
  Tuning *tuning = self->tuning;
  gboolean was_first = self->start && tuning->trials->len == 0;
  request->run.repeat.give_up_ms = self->best_ms * DROP_FACTOR;
  g_autoptr (Result) result = was_first ? result_ref (tuning->first) : tuner_perform (self, request, 0);
  if (tuner_is_stopped (self))
    return;

  TuneTrial *trial = tune_trial_new (tuning->space, choices, tuning->trials->len);
  trial->is_start = was_first;
  if (validation_result (tuning->first, result, trial))
    take_time (self, result, trial);
  g_ptr_array_add (tuning->trials, trial);
  if (trial->is_start)
    tuning->start = trial;
  tuner_report (self, trial);
}

static gboolean
may_go_on (Tuner *self)
{
  double reserve = MIN (finals_estimate (self->best_ms, self->overhead), self->options->budget * FINALS_SHARE);
  self->tuning->out_of_time =
      self->tuning->trials->len > 0 && g_get_monotonic_time () + (gint64) (reserve * G_USEC_PER_SEC) > self->deadline;
  return !self->tuning->out_of_time && !tuner_is_stopped (self);
}

static gboolean
try_batch (Tuner *self, BuildPool *pool, const GPtrArray *batch)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func ((GDestroyNotify) request_free);
  g_autofree gboolean *is_new = g_new0 (gboolean, batch->len);
  guint n_building = 0;

  for (guint i = 0; i < batch->len; i++)
    {
      if (!may_go_on (self))
        return FALSE;
      while (i + waiting->len < batch->len && n_building <= build_pool_get_depth (pool) && waiting->len < MAX_AHEAD)
        {
          guint place = i + waiting->len;
          Request *request = tuner_make_request (self, batch->pdata[place]);
          g_ptr_array_add (waiting, request);
          is_new[place] = build_pool_assign (pool, request);
          n_building += is_new[place];
        }

      try_variant (self, batch->pdata[i], waiting->pdata[0]);
      g_ptr_array_remove_index (waiting, 0);
      n_building -= is_new[i];
    }
  return batch->len > 0;
}

static void
search (Tuner *self)
{
  g_autoptr (BuildPool) pool = build_pool_new (self->tuning->first, self->engine);
  TuneSpace *space = self->tuning->space;
  g_autoptr (Search) search =
      search_new (space, space->start_is_outside ? NULL : self->start, self->options->exhaustive, self->options->seed);
  if (space->start_is_outside)
    {
      g_autoptr (Request) request = tuner_make_request (self, NULL);
      try_variant (self, self->start, request);
    }
  for (gboolean goes_on = TRUE; goes_on;)
    {
      g_autoptr (GPtrArray) inside = g_ptr_array_new ();
      for (guint i = space->start_is_outside; i < self->tuning->trials->len; i++)
        g_ptr_array_add (inside, self->tuning->trials->pdata[i]);
      g_autoptr (GPtrArray) batch = search_propose (search, inside);
      goes_on = try_batch (self, pool, batch) && !tuner_is_stopped (self);
    }
}

static gboolean
check_step (const Plan *plan, const char *name, GError **error)
{
  for (guint i = 0; name && i < plan->steps->len; i++)
    if (g_str_equal (g_array_index (plan->steps, PlanStep, i).name, name))
      return TRUE;
  return name == NULL || refuse (error, _ ("There is no step \"%s\" to tune. Name one of the experiment's."), name);
}

static gboolean
tune (Tuner *self, GError **error)
{
  const Request *request = self->request;
  Tuning *tuning = self->tuning;
  g_autoptr (TuneSpace) space = tune_space_new (self->experiment, self->options->vary, error);
  if (space == NULL || !check_values (space, self->experiment, error))
    return FALSE;
  g_autoptr (Device) device =
      request->context->device
          ? device_ref (request->context->device)
          : engine_find_device (self->engine, request->context->device_query, self->cancellable, error);
  if (device == NULL)
    return FALSE;

  /* In a worker of its own, a tuning neither holds up other runs nor pushes their programs out. */
  g_autoptr (Device) own = device_new_sibling (device, NULL);
  /* This has the expectations that are only for tests judged too. */
  experiment_remove_from_buffers (self->experiment, BUFFER_WHEN);
  if (!run_first (self, space, own, error) || !check_step (tuning->first->plan, self->options->step, error))
    return FALSE;
  validation_prepare_variants (self->experiment);

  if (!self->options->keep_local)
    local_sizes_add_axes (space, self->experiment, tuning->first, self->options->step);
  if (self->options->exhaustive && space->n_variants > TUNE_MAX_VARIANTS)
    return refuse (error, _ ("There are more than %d variants, too many to try them all. Search them, or vary less."),
                   TUNE_MAX_VARIANTS);

  tune_space_note_unused (space, tuning->first->build->sources, tuning->notes);
  if (!validation_has_evidence (tuning->first))
    g_ptr_array_add (tuning->notes,
                     g_strdup (_ ("No buffer changed and nothing is expected, so no variant can be shown to be "
                                  "right. Give inputs that make the kernel write something.")));
  tuning->space = tune_space_ref (space);
  self->start = self->is_as_given ? tune_space_locate (space, self->experiment, tuning->first->plan) : NULL;
  search (self);
  winner_find (self);
  if (self->loss)
    {
      g_propagate_error (error, g_steal_pointer (&self->loss));
      return FALSE;
    }
  return tuner_is_stopped (self) ? fail_as_stopped (error) : winner_check_found (tuning, error);
}

Tuning *
tune_perform (const Request *request, const TuneOptions *options, Engine *engine, GCancellable *cancellable)
{
  gint64 began = g_get_monotonic_time ();
  double budget = options->budget > 0 ? MIN (options->budget, G_MAXINT32) : G_MAXINT32;
  Tuning *tuning = g_new0 (Tuning, 1);
  tuning->trials = g_ptr_array_new_with_free_func ((GDestroyNotify) tune_trial_unref);
  tuning->notes = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (Experiment) experiment = experiment_copy (request->experiment);
  Tuner tuner = {
    request, options, engine, cancellable, tuning, began + (gint64) (budget * G_USEC_PER_SEC), experiment,
  };
  tune (&tuner, &tuning->error);
  g_free (tuner.start);
  tuning->total_ms = (double) (g_get_monotonic_time () - began) / 1000;
  return tuning;
}

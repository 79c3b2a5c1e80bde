#include "engine/tune/winner.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/tune/finals.h"
#include "engine/tune/validation.h"

/* After the budget is spent, so many more variants may still be checked in search of one without a finding. */
#define MAX_LATE_CHECKS 12

/* All finalists run in one worker, and so on the same memory. */
static Request *
make_final_request (const Tuner *self, const TuneTrial *trial)
{
  Request *request = tuner_make_request (self, trial->is_start ? NULL : trial->choices);
  request_set_device (request, self->tuning->first->device);
  return request;
}

static Measurement *
run_finalist (TuneTrial *trial, const RepeatRule *rule, gpointer data)
{
  Tuner *self = data;
  if (tuner_is_stopped (self))
    return NULL;

  g_autoptr (Request) request = make_final_request (self, trial);
  request->run.repeat = *rule;
  g_autoptr (Result) result = tuner_perform (self, request, trial->time_ms);
  return !tuner_is_stopped (self) && validation_result (self->tuning->first, result, trial)
             ? measurement_ref (result->measurement)
             : NULL;
}

static void
replace_trial (Tuner *self, TuneTrial *trial)
{
  Tuning *tuning = self->tuning;
  tune_trial_unref (tuning->trials->pdata[trial->number]);
  tuning->trials->pdata[trial->number] = tune_trial_ref (trial);
  if (trial->is_best)
    tuning->best = trial;
  if (trial->is_start)
    tuning->start = trial;
  tuner_report (self, trial);
}

static gboolean
hold_finals (Tuner *self)
{
  g_autoptr (GPtrArray) finalists =
      finals_hold (self->tuning->trials, self->deadline, run_finalist, self, self->cancellable);
  self->tuning->best = NULL;
  for (guint i = 0; i < finalists->len; i++)
    replace_trial (self, finalists->pdata[i]);
  return finalists->len > 0;
}

static void
challenge_start (Tuner *self)
{
  Tuning *tuning = self->tuning;
  if (tuning->best == NULL || tuning->best->is_start || tuning_start_is_wrong (tuning))
    return;

  TuneTrial *start = tune_trial_copy (tuning->start), *challenger = tune_trial_copy (tuning->best);
  finals_confirm (start, challenger, self->deadline, run_finalist, self);
  tuning->best = NULL;
  replace_trial (self, challenger);
  replace_trial (self, start);
  tune_trial_unref (challenger);
  tune_trial_unref (start);
}

/* Whether @trial has no finding. It is replaced, unless it was checked before. */
static gboolean
is_faultless (Tuner *self, const TuneTrial *trial)
{
  if (trial->is_checked)
    return TRUE;

  g_autoptr (Request) request = make_final_request (self, trial);
  TuneTrial *checked = tune_trial_copy (trial);
  gboolean ok = validation_check (request, checked, self->engine, self->cancellable);
  self->n_late_checks += g_get_monotonic_time () > self->deadline;
  if (self->tuning->best == trial)
    self->tuning->best = NULL;
  replace_trial (self, checked);
  tune_trial_unref (checked);
  return ok;
}

/* Where one variant is faulty, its neighbours often are, and finals among them would be wasted. So the fastest are
 * checked until one has no finding. FALSE if time runs out first. */
static gboolean
drop_faulty (Tuner *self)
{
  while (self->n_late_checks < MAX_LATE_CHECKS)
    {
      g_autoptr (GPtrArray) ranked = tuning_rank (self->tuning);
      if (!tune_trial_has_time (ranked->pdata[0]) || is_faultless (self, ranked->pdata[0]))
        return TRUE;
    }
  return FALSE;
}

static void
fall_back_on_start (Tuner *self)
{
  Tuning *tuning = self->tuning;
  tuning->out_of_time = TRUE;
  if (tuning_start_is_wrong (tuning) || !is_faultless (self, tuning->start))
    return;

  TuneTrial *start = tune_trial_copy (tuning->start);
  start->is_best = start->is_finalist = TRUE;
  start->is_tied = FALSE;
  replace_trial (self, start);
  tune_trial_unref (start);
}

/* A finalist may turn out wrong after all, and the winner may have a finding. Then the next fastest have their turn. */
void
winner_find (Tuner *self)
{
  Tuning *tuning = self->tuning;
  while (tuning->best == NULL && self->loss == NULL && hold_finals (self))
    {
      if (tuning->best && !tuner_is_stopped (self) && finals_are_in_doubt (tuning->trials, tuning->best))
        hold_finals (self);
      challenge_start (self);
      if (tuning->best && !is_faultless (self, tuning->best) && !drop_faulty (self))
        {
          fall_back_on_start (self);
          break;
        }
    }
  if (tuning->best && tuning->best->unchecked)
    g_ptr_array_add (tuning->notes,
                     g_strdup_printf (_ ("The winner is not checked in full. %s"), tuning->best->unchecked));
}

gboolean
winner_check_found (const Tuning *tuning, GError **error)
{
  if (tuning->best)
    return TRUE;

  g_autoptr (GPtrArray) ranked = tuning_rank (tuning);
  const TuneTrial *trial = ranked->pdata[0];
  if (trial->message == NULL)
    g_set_error (error, FAULT, FAULT_KERNEL,
                 _ ("Time ran out before a variant without a finding was found, so none wins."));
  else
    g_set_error (error, FAULT, trial->outcome == TUNE_ILLEGAL ? FAULT_REQUEST : FAULT_KERNEL,
                 _ ("None of the variants that were tried is right, so none wins. %s"), trial->message);
  return FALSE;
}

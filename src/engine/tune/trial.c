#include "engine/tune/trial.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name, *verdict;
} outcomes[] = {
  [TUNE_TIMED] = { "timed", NULL },
  [TUNE_SLOW] = { "slow", N_ ("dropped early") },
  [TUNE_WRONG] = { "wrong", N_ ("wrong") },
  [TUNE_FAULTY] = { "faulty", N_ ("faulty") },
  [TUNE_CRASHED] = { "crashed", N_ ("crashed") },
  [TUNE_TIMED_OUT] = { "timed-out", N_ ("timed out") },
  [TUNE_UNBUILDABLE] = { "unbuildable", N_ ("does not build") },
  [TUNE_ILLEGAL] = { "illegal", N_ ("not allowed") },
};

TuneTrial *
tune_trial_new (TuneSpace *space, const guint *choices, guint number)
{
  TuneTrial *self = g_atomic_rc_box_new0 (TuneTrial);
  self->number = number;
  self->space = tune_space_ref (space);
  self->choices = g_new0 (guint, space->axes->len + 1);
  memcpy (self->choices, choices, space->axes->len * sizeof (guint));
  return self;
}

TuneTrial *
tune_trial_copy (const TuneTrial *self)
{
  TuneTrial *copy = g_atomic_rc_box_dup (sizeof (TuneTrial), (TuneTrial *) self);
  copy->space = tune_space_ref (self->space);
  copy->choices = g_memdup2 (self->choices, (self->space->axes->len + 1) * sizeof (guint));
  copy->message = g_strdup (self->message);
  copy->unchecked = g_strdup (self->unchecked);
  return copy;
}

static void
clear_trial (gpointer data)
{
  TuneTrial *self = data;
  tune_space_unref (self->space);
  g_free (self->choices);
  g_free (self->message);
  g_free (self->unchecked);
}

TuneTrial *
tune_trial_ref (TuneTrial *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
tune_trial_unref (TuneTrial *self)
{
  g_atomic_rc_box_release_full (self, clear_trial);
}

void
tune_trial_set_failure (TuneTrial *self, TuneOutcome outcome, char *message)
{
  self->outcome = outcome;
  self->message = message;
  self->time_ms = self->low_ms = self->high_ms = 0;
  self->is_finalist = self->is_best = self->is_tied = FALSE;
}

gboolean
tune_trial_has_time (const TuneTrial *self)
{
  return self->outcome == TUNE_TIMED || self->outcome == TUNE_SLOW;
}

void
tune_trial_set_time (TuneTrial *self, const Spread *spread)
{
  self->time_ms = spread->median;
  self->low_ms = spread->low;
  self->high_ms = spread->high;
  self->n_runs = spread->count;
}

const char *
tune_trial_get_value (const TuneTrial *self, guint axis)
{
  return tune_space_get_axis (self->space, axis)->values[self->choices[axis]];
}

char *
tune_trial_describe (const TuneTrial *self)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < self->space->axes->len; i++)
    {
      const TuneAxis *axis = tune_space_get_axis (self->space, i);
      g_string_append_printf (text, "%s%s=%s", i ? ", " : "", axis->label,
                              tune_axis_show_value (axis, self->choices[i]));
    }
  return g_string_free (text, FALSE);
}

gboolean
tune_trial_apply (const TuneTrial *self, Experiment *experiment, GError **error)
{
  return self->is_start || tune_space_apply (self->space, self->choices, experiment, error);
}

const char *
tune_outcome_get_name (TuneOutcome outcome)
{
  return outcomes[outcome].name;
}

const char *
tune_trial_get_verdict (const TuneTrial *self)
{
  if (self->is_best || self->is_tied)
    return self->is_best ? _ ("best") : _ ("tie");
  return outcomes[self->outcome].verdict ? _ (outcomes[self->outcome].verdict) : "";
}

static int
get_class (const TuneTrial *self)
{
  return self->is_best ? 0 : !tune_trial_has_time (self) ? 2 + (int) self->outcome : self->is_finalist ? 1 : 2;
}

static int
compare_trials (gconstpointer a, gconstpointer b)
{
  const TuneTrial *left = *(TuneTrial *const *) a, *right = *(TuneTrial *const *) b;
  return (get_class (left) - get_class (right)) ?: (left->time_ms > right->time_ms) - (left->time_ms < right->time_ms);
}

GPtrArray *
tune_trials_rank (const GPtrArray *trials)
{
  GPtrArray *ranked = g_ptr_array_new_full (trials->len, (GDestroyNotify) tune_trial_unref);
  for (guint i = 0; i < trials->len; i++)
    g_ptr_array_add (ranked, tune_trial_ref (trials->pdata[i]));
  g_ptr_array_sort (ranked, compare_trials);
  return ranked;
}

#include "engine/tune/tuner.h"

#include "base/fault.h"
#include "engine/goals/goals.h"

/* The search only has to find the finalists, so it times roughly. */
#define SEARCH_RULE ((RepeatRule){ TRUE, .budget = 0.1, .precision = 0.02 })

/* A variant may take so many seconds, since a CPU driver compiles at the launch; and so many times the best's time. */
#define LEAST_PATIENCE 3.0
#define PATIENCE_FACTOR 20

Request *
tuner_make_request (const Tuner *self, const guint *choices)
{
  Request *request = request_new (GOAL_RUN, self->request->context, self->experiment);
  request->run.repeat = SEARCH_RULE;
  request->plan.like = self->tuning->first ? plan_ref (self->tuning->first->plan) : NULL;

  /* Cannot fail: check_values() has tried each value. */
  if (choices)
    tune_space_apply (self->tuning->space, choices, request->experiment, NULL);
  return request;
}

gboolean
tuner_is_stopped (const Tuner *self)
{
  return self->loss || g_cancellable_is_cancelled (self->cancellable);
}

static double
get_timeout (const Tuner *self, double known_ms)
{
  const Result *first = self->tuning->first;
  double usual_ms = MAX (known_ms, self->best_ms > 0 ? self->best_ms : first->measurement->total.median);
  double timeout = LEAST_PATIENCE + 2 * MAX (self->longest_overhead, first->build->time_ms / 1000)
                   + PATIENCE_FACTOR * usual_ms / 1000;
  return self->request->context->timeout > 0 ? MIN (timeout, self->request->context->timeout) : timeout;
}

Result *
tuner_perform (Tuner *self, Request *request, double known_ms)
{
  Context context = *request->context;
  context.timeout = get_timeout (self, known_ms);
  request_set_context (request, &context);
  Result *result = request_perform_unattended (request, self->engine, self->cancellable);
  if (self->loss == NULL && g_error_matches (result->error, FAULT, FAULT_LOST))
    self->loss = g_error_copy (result->error);
  return result;
}

void
tuner_report (const Tuner *self, TuneTrial *trial)
{
  if (self->options->report)
    self->options->report (trial, self->options->report_data);
}

#include "engine/goals/goals.h"

#include "base/fault.h"
#include "engine/run/expressions.h"
#include "engine/run/macro-probe.h"
#include "engine/run/reference.h"

#define GOAL_FUNCTION(goal, function) [goal] = (function),

static GoalFunc *const functions[] = { GOALS (GOAL_FUNCTION) };
static const Services services = { macro_probe_ask, expressions_evaluate, reference_expect };

Result *
request_perform (const Request *request, Engine *engine, GCancellable *cancellable)
{
  return job_perform (functions[request->goal], request, engine, &services, cancellable);
}

Result *
request_perform_unattended (const Request *request, Engine *engine, GCancellable *cancellable)
{
  g_autoptr (Result) result = request_perform (request, engine, cancellable);
  return g_error_matches (result->error, FAULT, FAULT_KILLED) ? request_perform (request, engine, cancellable)
                                                              : g_steal_pointer (&result);
}

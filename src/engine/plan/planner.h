/* Turns an experiment and its build into a plan. */

#pragma once

#include "engine/plan/inputs.h"
#include "engine/run/request.h"

typedef struct
{
  const Experiment *experiment;
  const Device *device;
  Inputs *inputs;
  GPtrArray *watched;     /* gets the paths of the data files */
  Plan *plan;             /* empty at first */
  const char *until;      /* the step after which the run ends, or NULL */
  const Plan *like;       /* whose guesses to repeat, or NULL */
  guint64 foresight;      /* how many passes to work out of a loop that can end early */
  const Request *request; /* for what a reference's run takes over */
  Evaluator *evaluator;
  Helper *worker; /* the device's, for questions about it */
  GCancellable *cancellable;

  /* The field that was being read when planning failed; the caller frees them. */
  char *group, *key;
} Planner;

gboolean planner_fill (Planner *self, GError **error);

/* Notes the field that an error from here on is about. Returns FALSE, so that it can end a failure. */
gboolean planner_blame (Planner *self, const char *group, const char *key);

/* planner_blame(), and then experiment_expand(). */
gboolean planner_read (Planner *self, const char *group, const char *key, char **value, GError **error);

/* What the parts of planning share: the experiment that is read, the plan that is filled, and callbacks for what takes
 * a driver. planning.h has the way in. */

#pragma once

#include "engine/plan/inputs.h"
#include "engine/result/plan.h"

typedef struct
{
  char *until;          /* owned; the step after which the run ends, in a loop's last pass; or NULL */
  Plan *like;           /* owned; if set, its guesses are repeated where they fit */
  gboolean lacks_steps; /* some were taken out, so an expectation may be left without its buffer */
  gboolean is_reduced;  /* the experiment's [check] sizes are in force, which an expectation need not fit */
} PlanOptions;

/* Gives @buffer, of @plan, its expected values: those of the reference, or of @kernel unless that is NULL. */
typedef gboolean (*ReferenceFunc) (gpointer data, const Plan *plan, const char *kernel, PlanBuffer *buffer,
                                   GError **error);

typedef struct
{
  const Experiment *experiment;
  const PlanOptions *options;
  const Device *device;
  guint64 max_passes; /* how many to work out of a loop that can end early */
  InputSource inputs;

  ReferenceFunc expect_reference;
  const GPtrArray *(*get_image_formats) (gpointer data, GError **error); /* a matrix for each of the driver's devices */
  gpointer data;

  Plan *plan;    /* empty at first */
  Field *blamed; /* what was being read when planning failed, or NULL; the caller frees it */
} Planner;

/* Notes the field that an error from here on is about; an empty one means none. Returns FALSE. */
gboolean planner_blame (Planner *self, Field field);

/* planner_blame(), and then experiment_expand(). */
gboolean planner_read (Planner *self, Field field, char **value, GError **error);

/* The data that the spec @text describes. Sets @key, unless it is NULL, as inputs_get() does. */
Array *planner_make_array (Planner *self, const char *text, const ElementType *type, const char *name,
                           ReadOptions *options, char **key, GError **error);

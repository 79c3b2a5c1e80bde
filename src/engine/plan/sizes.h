/* The size of the problem that a step works on, as its data and its parameters' names tell it. The range is no guide
 * to that, since it is often rounded up to whole work-groups. */

#pragma once

#include "engine/result/plan.h"

typedef struct
{
  const Plan *plan;
  Shape shape;                     /* of the step's main data; its rank is 0 where nothing is known */
  gboolean has_channels;           /* the last axis of @shape is the channels of a pixel */
  gboolean takes_size, lacks_size; /* some parameter is named as a size; and one such has no value yet */
} Sizes;

/* For a step whose given arguments are bound. */
Sizes sizes_find (const Plan *plan, const PlanStep *step);

/* A range of @dimensions with a work-item for each element, or for each pixel. */
Range sizes_to_range (const Sizes *self, guint dimensions);

/* Whether the step's range is the data's, or that rounded up. */
gboolean sizes_match_range (const Sizes *self, const PlanStep *step);

/* The value for an integer component of a parameter, once the step has its range. */
gsize sizes_guess (const Sizes *self, const PlanStep *step, const Parameter *parameter, guint component);

/* The model for one of a lesson's cases: what its solution makes of that case. Answers are compared with it. Immutable
 * and shared. */

#pragma once

#include "engine/lesson/lesson.h"
#include "engine/run/request.h"

typedef struct
{
  Result *result; /* of a check, with counts */
  GStrv referred; /* the buffers whose values in @result are the right ones; the plan has any other expectations */
} Model;

/* Checks the solution on @device, in the case at @place. Fails if the lesson is faulty, or cannot be checked in full.
 */
Model *model_new (const Lesson *lesson, guint place, guint32 seed, Device *device, Engine *engine,
                  GCancellable *cancellable, GError **error);
Model *model_ref (Model *self);
void model_unref (Model *self);

/* The right values of the buffer at @place in the model's plan; NULL if it is not judged. */
const Array *model_get_expected (const Model *self, guint place);

/* The seconds that an answer may take for this case, however slow the machine or large the case. */
double model_get_allowance (const Model *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_unref)

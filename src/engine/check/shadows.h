/* Tells the probes of each step how large its objects are, and lays out the shadows with which they find races.
 *
 * A shadow stands for as many bytes as the smallest access to its object has. That is first taken to be an element, and
 * a const buffer gets none. Where that proves wrong, the probes say what they need, and the run is made again. Shadows
 * that do not fit in memory are watched one slice at a time, in a run for each. */
#pragma once

#include "engine/check/records.h"

typedef struct Shadows Shadows;

/* Borrows its arguments. Without @all there are only sizes. */
Shadows *shadows_new (const Plan *plan, const Device *device, const Rewritten *rewritten, gboolean all);
void shadows_free (Shadows *self);

/* Follows what the probes have asked for in @records. Tells whether that has changed anything. */
gboolean shadows_refine (Shadows *self, const Records *records);

guint shadows_count_slices (const Shadows *self);
gboolean shadows_fit_locally (const Shadows *self);

/* Fills in the table and the sizes of @probing. @races, which may be NULL, are the Events to find partners for. */
void shadows_describe (const Shadows *self, guint slice, const GPtrArray *races, const CheckOptions *options,
                       Probing *probing);

/* The argument that a step has for an object, or NULL if the object is none of its parameters. */
const PlanArgument *shadows_find_argument (const PlanStep *step, const SiteObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shadows, shadows_free)

/* The workers of a tuning. Where the compiler does not take its cores from the device there are several, so that later
 * variants build while one is timed. A variant runs in the worker that built its program. */

#pragma once

#include "engine/run/request.h"

typedef struct Lanes Lanes;

/* The first lane is the device of @first, whose plan tells how much memory each takes. */
Lanes *lanes_new (const Result *first, Engine *engine);
void lanes_free (Lanes *self);

/* How many programs can be built while another runs. */
guint lanes_get_depth (const Lanes *self);

/* Gives @request its sources and its lane. Returns whether its program is new, and then starts to build it. */
gboolean lanes_assign (Lanes *self, Request *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lanes, lanes_free)

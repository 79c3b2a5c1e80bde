/* The workers that the tuner uses. On a GPU there are several, so that later variants build while one is timed. On a
 * CPU there is one, since a compiler would take the kernel's cores. A variant runs in the worker that built it. */

#pragma once

#include "engine/run/request.h"

typedef struct BuildPool BuildPool;

/* Uses the device of the run @first, whose plan tells how much memory each worker takes. */
BuildPool *build_pool_new (const Result *first, Engine *engine);
void build_pool_free (BuildPool *self);

/* How many programs can be built while another runs. */
guint build_pool_get_depth (const BuildPool *self);

/* Gives @request its sources and its worker. Returns whether its program is new, and then starts to build it. */
gboolean build_pool_assign (BuildPool *self, Request *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BuildPool, build_pool_free)

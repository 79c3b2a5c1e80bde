/* Decides which variants to try next: first a spread-out sample, then the neighbours of the fastest few. */

#pragma once

#include "engine/tune/trial.h"

typedef struct Search Search;

/* @start, which may be NULL, is the variant to try first. */
Search *search_new (TuneSpace *space, const guint *start, gboolean exhaustive, guint32 seed);
void search_free (Search *self);

/* Variants that were never proposed before, given the @trials of all that were. None when the search is over. */
GPtrArray *search_propose (Search *self, const GPtrArray *trials);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Search, search_free)

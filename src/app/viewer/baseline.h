/* The buffers that those shown are compared with. It holds their data only, so the rest of their result can go. */

#pragma once

#include "engine/result/result.h"

typedef struct Baseline Baseline;

/* @name says whose they are, such as a device; NULL stands for the run before. */
Baseline *baseline_new (const Result *result, const char *name);
void baseline_free (Baseline *self);

/* Whether this is the run before, and holds too much that @shown does not to be kept on the off chance. */
gboolean baseline_is_costly (const Baseline *self, const Result *shown);

/* The array that @buffer can be compared with, or NULL. @self may be NULL, here and below. */
Array *baseline_find (const Baseline *self, const ResultBuffer *buffer);

/* A sentence on how many of @count elements differ, or on why @buffer cannot be compared. */
char *baseline_describe (const Baseline *self, const ResultBuffer *buffer, gsize n_different, gsize count);

/* The buffers that the viewer compares a result with: those of the run before, of another device, or the expected ones.
 * It refers to their data only, so the rest of their result can be freed. */

#pragma once

#include "engine/result/result.h"

typedef struct Baseline Baseline;

/* @name says whose they are, such as a device; NULL stands for the run before. */
Baseline *baseline_new (const Result *result, const char *name);
void baseline_free (Baseline *self);

/* Whether this is the run before, and takes too much memory beside @shown to be kept while nobody is comparing. */
gboolean baseline_is_costly (const Baseline *self, const Result *shown);

/* The array that @buffer can be compared with, or NULL. @self may be NULL, here and below. */
Array *baseline_find (const Baseline *self, const ResultBuffer *buffer);

/* A sentence on how many of @count elements differ, or on why @buffer cannot be compared. */
char *baseline_describe (const Baseline *self, const ResultBuffer *buffer, gsize n_different, gsize count);

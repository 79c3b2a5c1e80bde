/* The arrays that specs describe, kept from one plan to the next. One thread uses it at a time. */

#pragma once

#include "array/statistics.h"
#include "engine/experiment/spec.h"

typedef struct Inputs Inputs;

/* Gives the values of an expr: spec. */
typedef Array *(*EvaluateFunc) (gpointer data, const Spec *spec, const ElementType *type, const ReadOptions *options,
                                GError **error);

/* Where one plan gets its arrays from. */
typedef struct
{
  Inputs *cache;
  GPtrArray *watched; /* gets the path of each file that is read, or would have been */
  EvaluateFunc evaluate;
  gpointer data;
  gboolean computes; /* otherwise @evaluate only checks the expression, and gives zeros */
} InputSource;

Inputs *inputs_new (void);
void inputs_free (Inputs *self);

/* Returns a new reference to the array. @key, unless NULL, gets its cache key, which the caller frees; equal keys mean
 * equal bytes. The other arguments are those of spec_make_array(). */
Array *inputs_get (const InputSource *source, const Spec *spec, const ElementType *type, const char *name,
                   const char *folder, const ReadOptions *options, char **key, GError **error);

/* The statistics of @array, which inputs_get() gave with @key. They are kept if this cache still has that array. */
void inputs_get_statistics (Inputs *self, const char *key, const Array *array, Statistics *statistics);

/* Drops the arrays that have not been asked for since the last sweep. */
void inputs_sweep (Inputs *self);

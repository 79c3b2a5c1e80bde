/* An index that gives the minimum and maximum of any range of an array in a time that does not grow with its length.
 * A plot asks it once for each column of pixels. */

#pragma once

#include <math.h>

#include "array/array.h"

typedef enum
{
  EXTENT_NAN = 1 << 0,
  EXTENT_PLUS_INFINITY = 1 << 1,
  EXTENT_MINUS_INFINITY = 1 << 2,
} ExtentFlags;

typedef struct
{
  double min, max; /* of the finite values; min > max where there is none */
  ExtentFlags flags;
} Extent;

#define EXTENT_EMPTY ((Extent){ INFINITY, -INFINITY })

void extent_add (Extent *self, const Extent *other);

typedef struct Envelope Envelope;

/* Reads @n_components, from @first on, of every element once, on all cores. Keeps a reference to @array. */
Envelope *envelope_new (Array *array, guint first, guint n_components);
void envelope_free (Envelope *self);

const Array *envelope_get_array (const Envelope *self);

/* The elements for each entry of the index, a power of two. A range of whole entries needs no look at the array. */
gsize envelope_get_grain (const Envelope *self);

/* The extent of one component of elements @start to @end - 1. */
Extent envelope_measure (const Envelope *self, guint component, gsize start, gsize end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Envelope, envelope_free)

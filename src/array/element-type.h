/* The type of one element of a buffer, or of an argument: a scalar, a vector or a struct.
 * Types are interned: they are never freed, equal types are the same pointer, and any thread may ask for one. */

#pragma once

#include "array/scalar.h"

typedef struct
{
  const char *name; /* "" for a scalar; "x" or "sA" in a vector; "position.x" or "bins[2]" in a struct */
  Scalar scalar;
  gsize offset;
} Component;

typedef struct
{
  const char *name; /* "float", "uchar4", "Particle" */
  gsize size;       /* with padding: 16 for float3 */
  guint n_components;
  const Component *components;
  gboolean is_struct; /* otherwise all components have one scalar type and lie side by side */
} ElementType;

/* A scalar (@width 1) or a vector. */
const ElementType *element_type_get (Scalar scalar, guint width);

/* A built-in type as drivers spell it: "float4", "uint", "unsigned int", "signed char". NULL for any other name. */
const ElementType *element_type_from_name (const char *name);

/* Whether it is a scalar or a vector without padding, so that an array of it is one run of scalars. */
gboolean element_type_is_packed (const ElementType *self);

/* A struct, flattened into its scalars. */
const ElementType *element_type_get_struct (const char *name, gsize size, const Component *components,
                                            guint n_components);

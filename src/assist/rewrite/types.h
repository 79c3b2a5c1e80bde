/* What the rewriter needs to know of a type. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

typedef enum
{
  TYPE_OTHER,
  TYPE_VOID,
  TYPE_INTEGER, /* or a vector of them; also a bool, an enum, an atomic or an event */
  TYPE_FLOAT,
  TYPE_POINTER,
  TYPE_RECORD,
  TYPE_ARRAY,
  TYPE_IMAGE,
  TYPE_SAMPLER,
} TypeKind;

typedef struct
{
  TypeKind kind;
  CXType clang;  /* canonical */
  CXType target; /* what a pointer points to, or the element of an array or a vector */
  guint width;   /* of a vector; 1 for any other type */
  guint64 size;  /* 0 where it has none */
  guint space;   /* OPCL_GLOBAL and so on: where a pointer points, and where anything else lies */
} Type;

/* libclang shows a parameter that is declared as an array, and what is computed from it, as an array still. So an array
 * is taken for a pointer unless it @is_object. */
Type type_from (CXType type, gboolean is_object);

/* Where a thing of this type lies, even if it is a pointer. */
guint type_get_space (CXType type);

/* Whether a variable can hold a copy of it. */
gboolean type_is_data (const Type *self);

/* Whether a region travels beside its values. */
gboolean type_has_region (const Type *self);

/* An initializer for a variable of the type. */
const char *type_get_zero (const Type *self);

/* The largest power of two, as a shift, that divides the sizes and offsets of all of its scalars. */
guint type_get_granule (const Type *self);

/* A value is divided into 48 lanes at most, each of which is set or not. The first gives their size as a shift, and the
 * second a bit for each that is more than padding. */
guint type_get_lane (const Type *self);
guint64 type_get_used_lanes (const Type *self);

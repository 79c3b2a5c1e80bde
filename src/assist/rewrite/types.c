#include "assist/rewrite/types.h"

#include "protocol/probe-layout.h"

#define MAX_LANES 48

/* By the numbers of clang_getAddressSpace(). */
static const guint spaces[] = { OPCL_PRIVATE, OPCL_GLOBAL, OPCL_LOCAL, OPCL_CONSTANT, OPCL_PRIVATE, OPCL_GENERIC };

guint
type_get_space (CXType type)
{
  unsigned space = clang_getAddressSpace (clang_getCanonicalType (type));

  return space < G_N_ELEMENTS (spaces) ? spaces[space] : OPCL_GENERIC;
}

static TypeKind
get_kind (enum CXTypeKind kind)
{
  if ((kind >= CXType_Bool && kind <= CXType_Int128) || kind == CXType_Enum || kind == CXType_Atomic
      || kind == CXType_OCLEvent)
    return TYPE_INTEGER;
  if (kind == CXType_Float || kind == CXType_Double || kind == CXType_Half || kind == CXType_Float16)
    return TYPE_FLOAT;
  if (kind >= CXType_OCLImage1dRO && kind <= CXType_OCLImage3dRW)
    return TYPE_IMAGE;
  if (kind == CXType_ConstantArray || kind == CXType_IncompleteArray)
    return TYPE_ARRAY;
  return kind == CXType_Void         ? TYPE_VOID
         : kind == CXType_Pointer    ? TYPE_POINTER
         : kind == CXType_Record     ? TYPE_RECORD
         : kind == CXType_OCLSampler ? TYPE_SAMPLER
                                     : TYPE_OTHER;
}

Type
type_from (CXType type, gboolean is_object)
{
  CXType canonical = clang_getCanonicalType (type);
  Type self = { get_kind (canonical.kind), canonical, .width = 1 };

  if (canonical.kind == CXType_Invalid)
    return self;
  self.space = type_get_space (canonical);
  if (canonical.kind == CXType_ExtVector)
    {
      self.target = clang_getElementType (canonical);
      self.kind = get_kind (clang_getCanonicalType (self.target).kind);
      self.width = clang_getNumElements (canonical);
    }
  else if (self.kind == TYPE_POINTER)
    {
      /* A typedef can lower the alignment. */
      self.target = clang_getPointeeType (type.kind == CXType_Pointer ? type : canonical);
      self.space = type_get_space (self.target);
    }
  else if (self.kind == TYPE_ARRAY)
    self.target = clang_getArrayElementType (canonical);

  if (self.kind == TYPE_ARRAY && !is_object)
    {
      self.kind = TYPE_POINTER;
      self.size = sizeof (guint64);
    }
  else if (type_is_data (&self) || self.kind == TYPE_ARRAY)
    self.size = MAX (clang_Type_getSizeOf (canonical), 0);
  return self;
}

gboolean
type_is_data (const Type *self)
{
  return self->kind >= TYPE_INTEGER && self->kind <= TYPE_RECORD;
}

gboolean
type_has_region (const Type *self)
{
  return self->kind == TYPE_POINTER || self->kind == TYPE_IMAGE || self->kind == TYPE_SAMPLER;
}

const char *
type_get_zero (const Type *self)
{
  return self->kind == TYPE_RECORD ? "{}" : "0";
}

/* A walk over the scalars of a type. */
typedef struct
{
  guint64 offset;
  guint64 bits; /* their offsets and sizes, ORed */
  guint lane;
  guint64 used;
} Walk;

static void walk_type (Walk *walk, const Type *type);

static void
walk_at (Walk *walk, CXType type, guint64 offset)
{
  Type inner = type_from (type, TRUE);

  walk->offset += offset;
  walk_type (walk, &inner);
  walk->offset -= offset;
}

static enum CXVisitorResult
walk_field (CXCursor field, CXClientData data)
{
  Walk *walk = data;
  guint64 before = walk->used;

  walk_at (walk, clang_getCursorType (field), MAX (clang_Cursor_getOffsetOfField (field), 0) / 8);
  /* Which member of a union is meant is not known, so only its first lane has to be set. */
  if (clang_getCursorSemanticParent (field).kind == CXCursor_UnionDecl)
    walk->used = before | 1UL << MIN (walk->offset >> walk->lane, MAX_LANES);
  return CXVisit_Continue;
}

static void
walk_type (Walk *walk, const Type *type)
{
  guint64 element = type->kind == TYPE_ARRAY || type->width > 1 ? type_from (type->target, TRUE).size : type->size;

  walk->bits |= walk->offset | element;
  if (type->kind == TYPE_RECORD)
    clang_Type_visitFields (type->clang, walk_field, walk);
  else if (type->kind == TYPE_ARRAY)
    for (guint64 at = 0; element > 0 && at < type->size && (walk->offset + at) >> walk->lane <= MAX_LANES;
         at += MAX (element, (1UL << walk->lane) / element * element))
      walk_at (walk, type->target, at);
  else
    for (guint64 at = 0; at < element * type->width; at++)
      walk->used |= 1UL << MIN ((walk->offset + at) >> walk->lane, MAX_LANES);
}

guint
type_get_granule (const Type *self)
{
  /* With lanes this large, the walk takes one element of each array. */
  Walk walk = { .bits = 1 << OPCL_MAX_SHIFT, .lane = 62 };

  walk_type (&walk, self);
  return g_bit_nth_lsf (walk.bits, -1);
}

guint
type_get_lane (const Type *self)
{
  guint lane = type_get_granule (self);

  while (self->size > (guint64) MAX_LANES << lane)
    lane++;
  return lane;
}

guint64
type_get_used_lanes (const Type *self)
{
  Walk walk = { .lane = type_get_lane (self) };

  walk_type (&walk, self);
  return walk.used & ((1UL << MAX_LANES) - 1);
}

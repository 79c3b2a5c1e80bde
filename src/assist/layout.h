/* How a device lays a type out in memory. */

#pragma once

#include <clang-c/Index.h>

#include "protocol/assist-calls.h"

#define LAYOUT_MAX_COMPONENTS 4096
#define LAYOUT_MAX_DEPTH 32

/* Without typedefs, and without the arrays around it. */
CXType layout_get_element (CXType type);

/* The scalar or vector that holds a number, an atomic, an enum, a bool or a pointer; NULL for any other type. */
const ElementType *layout_get_plain_type (CXType type);

/* What a driver has to confirm about the element of @type, apart from its members. See engine/build/type-probe.cl. */
GString *layout_start_assertions (CXType type);

/* Lists a struct's scalars in @parameter. A union is taken as its first member, as C initializes it. @name is for
 * messages. It adds to @assertions about each member. */
gboolean layout_flatten (ResolvedParameter *parameter, CXType type, const char *name, GString *assertions,
                         GError **error);

/* The size, offsets and padding of the struct that @type is, holds or points to; "" for any other type. */
char *layout_describe (CXType type);

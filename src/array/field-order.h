/* Which of a file's named fields or columns fills each component of a vector or struct. */

#pragma once

#include "array/element-type.h"

/* @names has a name for each component of @type, in the file's order, such as "mass" or "position.x". Gives for each
 * component the place of its field: by name where all are found, and else in order. Refuses names that match in part
 * and contradict that order. @file is for messages. */
guint *field_order_find (const ElementType *type, const char *const *names, const char *file, GError **error);

/* Marks integer divisions, and conversions of floats to integers. */
#pragma once

#include "assist/rewrite/emitter.h"

/* The text of the right operand of @node, with a mark if that divides integers. */
const char *arithmetic_divisor (Emitter *self, const Node *node, Value divisor);

/* The text of @value, a float of @width lanes that the function @rounding makes an integer of the type @to. */
const char *arithmetic_fit (Emitter *self, guint offset, Value value, const Type *to, guint width,
                            const char *rounding);

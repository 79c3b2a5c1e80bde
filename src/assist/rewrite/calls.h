/* Rewrites calls. A function of the program gets hidden arguments after its own: the context, whether the caller is
 * switched off, and what travels beside each argument. Clang evaluates arguments from left to right, so those come
 * after the values that they describe. */
#pragma once

#include "assist/rewrite/emitter.h"

Value call_get_value (Emitter *self, Node *call);

/* The node whose value a call takes for the argument at @place. A built-in's pointer is not made generic first. */
Node *call_get_argument (const Node *call, guint place);

/* The hidden parameters of @function, as its declaration lists them. */
const char *call_list_hidden (Emitter *self, Function *function, gboolean with_names);

/* The name under which other functions call @function. A kernel has another, since its parameters are the host's. */
const char *call_get_name (Emitter *self, const Function *function);

/* The size in a sampler's region is 1 if coordinates have to lie within the image. */
Value call_get_sampler (Emitter *self, Node *node);

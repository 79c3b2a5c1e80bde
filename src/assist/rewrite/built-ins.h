/* Rewrites the built-in functions that use memory, or that a whole work-group calls together. */
#pragma once

#include "assist/rewrite/emitter.h"

/* FALSE for any other. */
gboolean built_ins_rewrite (Emitter *self, Node *node, Value *result);

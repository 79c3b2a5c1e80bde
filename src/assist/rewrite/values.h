/* Rewrites expressions. */
#pragma once

#include "assist/rewrite/emitter.h"

Value value_of (Emitter *self, Node *node);

/* The text of a value that decides a branch, and so has to be set. */
const char *value_test (Emitter *self, Node *node);

/* The same for one of the values in the braces of an initializer, at any depth. @wrap, which may be NULL, gives the
 * final text of each that is no constant. */
typedef const char *(*WrapFunc) (Emitter *self, Node *node, const char *(*get_text) (Emitter *self, Node *node));
const char *value_list (Emitter *self, Node *node, WrapFunc wrap);

/* @text, which @node has become, for code without marks that may set any variable that it names. */
const char *value_take_as_set (Emitter *self, Node *node, const char *text);

/* What the rewriter does not understand stays as it is, and is listed as a gap. */
const char *value_leave (Emitter *self, Node *node);

/* Rewrites reads, writes and updates of memory. An access that fails its test is left out, and a read then gives zero.
 */
#pragma once

#include "assist/rewrite/emitter.h"

/* @node is an lvalue. */
Value access_read (Emitter *self, Node *node);

/* Likewise. @sign is "&", or "" for an array that stands for its start. */
Value access_address (Emitter *self, Node *node, const char *sign);

/* @node is an assignment with "="; and one with "+=" or its like, "++" or "--". */
Value access_write (Emitter *self, Node *node);
Value access_update (Emitter *self, Node *node);

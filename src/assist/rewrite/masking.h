/* Rewrites a function so that every work-item of a group walks through all of its barriers.
 *
 * A work-item that would go another way is switched off instead: opcl_off then holds a mark, which stands for the place
 * where it goes on. Statements without a barrier run only while it is on, and a loop goes on while any work-item is. So
 * the driver sees barriers that all reach, whatever the kernel does, and a probe can tell who was off.
 *
 *   if (c) { barrier (); x = 1; }   becomes   if (!off && !c) off = 7;
 *                                             opcl_barrier (!off); if (!off) x = 1;
 *                                             if (off == 7) off = 0; */
#pragma once

#include "assist/rewrite/emitter.h"

/* Marks the places that jumps lead to in a function that waits. Gives a node that cannot be masked, or NULL. */
const Node *masking_prepare (Function *function);

/* The statements of @block, without its braces. */
const char *masking_rewrite_block (Emitter *self, Node *block);

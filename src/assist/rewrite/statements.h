/* Rewrites statements that hold no barrier, or all of them where nothing is masked. */
#pragma once

#include "assist/rewrite/values.h"

const char *statement_of (Emitter *self, Node *node);

/* @wrap, which may be NULL, gives the final text of each initial value that is no constant. */
const char *statement_declare (Emitter *self, Node *declaration, WrapFunc wrap);

/* Statements that record what the variable @name, which holds @value, is about to give a variable that is not plain. */
const char *statement_fill_object (Emitter *self, Variable *variable, const char *name, Value value);

/* A statement that counts a pass through @node, a loop or a goto; or "". */
const char *statement_count_pass (Emitter *self, const Node *node);

/* In a masked function: switches the work-item off until @mark is reached. */
const char *statement_switch_off (Emitter *self, guint mark);

/* The mark for the label that @node is or jumps to; and the marks that are the same in each function. */
guint statement_mark_label (const Node *node);
enum
{
  MARK_CALLER_IS_OFF = 1,
  MARK_RETURNED,
  MARK_FIRST_FREE,
};

/* The marks where a kernel returns. */
const char *statement_leave_kernel (Emitter *self, guint offset);

/* The body of a function as a tree whose nodes know their text. libclang's own cursors tell no operators, leave
 * semicolons out, and hide several kinds of expression. */
#pragma once

#include "assist/rewrite/types.h"

#define TREE_MAX_DEPTH 2000

typedef enum
{
  NODE_UNKNOWN,

  NODE_LITERAL, /* anything that is copied as it is: a number, an enumerator, sizeof */
  NODE_STRING,
  NODE_NAME, /* of a variable */
  NODE_PARENTHESES,
  NODE_CONVERSION, /* one that the source does not spell */
  NODE_CAST,
  NODE_REINTERPRET, /* as_int() and its like */
  NODE_UNARY,
  NODE_BINARY,
  NODE_ASSIGN, /* with "=", or with "+=" and its like */
  NODE_CONDITIONAL,
  NODE_SUBSCRIPT,
  NODE_MEMBER,
  NODE_SWIZZLE,
  NODE_CALL, /* its children are the arguments */
  NODE_COMPOUND_LITERAL,
  NODE_LIST, /* of initial values */
  NODE_DESIGNATED,
  NODE_STATEMENT_VALUE, /* ({ … }) */

  NODE_BLOCK,
  NODE_EXPRESSION, /* with its semicolon */
  NODE_DECLARATION,
  NODE_VARIABLE, /* within a declaration; its child, if any, is the initial value */
  NODE_IF,
  NODE_SWITCH,
  NODE_CASE, /* or default; the last child is the statement */
  NODE_LABEL,
  NODE_LOOP, /* its four children are those of LoopPart */
  NODE_GOTO,
  NODE_BREAK,
  NODE_CONTINUE,
  NODE_RETURN,
  NODE_EMPTY,
  NODE_ASSEMBLY,
} NodeKind;

/* All but the body may be NULL. */
typedef enum
{
  LOOP_START,
  LOOP_TEST,
  LOOP_STEP,
  LOOP_BODY,
} LoopPart;

typedef struct Node Node;
struct Node
{
  NodeKind kind;
  CXCursor cursor;
  Type type;
  guint start, end; /* in the text */
  Node *parent, **children;
  guint n_children;

  /* An operator, or the name of a member, of a vector's components, of a called function or of a label. */
  char *word;
  guint word_at;

  gboolean is_constant; /* it uses no variable and calls nothing */
  gboolean has_effects; /* it assigns, or calls a function of the program */

  /* For program.h to fill in. */
  struct Variable *variable;
  struct Function *callee; /* NULL for a built-in */
  gboolean waits;          /* the whole group must go through it: it holds a barrier, or a place that a jump leads to */

  const struct Value *computed; /* while a function is rewritten: its value, where that had to be computed earlier */
};

/* @text is that of the cursor's file. Gives NULL where it is nested deeper than TREE_MAX_DEPTH. */
Node *tree_new (CXCursor body, const char *text);
void tree_free (Node *self);

guint tree_get_offset (CXSourceLocation location);

gboolean node_is (const Node *self, NodeKind kind, const char *word);
Node *node_get_last (const Node *self);

/* The node without the parentheses and conversions around it. */
Node *node_strip (Node *self);

/* Whether it names memory: a variable, an element, a member, components, or what a pointer points to. */
gboolean node_is_lvalue (const Node *self);
